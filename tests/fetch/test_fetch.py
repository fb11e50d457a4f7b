"""Fetching, on made-up entries whose sources are temporary folders and servers on loopback."""

import hashlib
import io
import multiprocessing
import re
import shutil
import socket
import ssl
import subprocess
import sys
import tarfile
import threading
import time
import zipfile
from collections import defaultdict
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from harness.errors import InputError
from harness.fetch import cache, download
from harness.fetch.cache import cached_path, fetch, locate, named_entry
from harness.fetch.catalogue import Entry, PinnedFile, catalogue
from harness.fetch.packing import pack

NAME = "toy/dump"
BODY = bytes(range(256)) * 1200
ONE = {"a.txt": BODY}
TWO = {"a.txt": BODY, "b.txt": b"second"}
ANNOTATIONS = {
    "VOCdevkit/VOC2012/Annotations/2008_000002.xml": b"<annotation>2</annotation>",
    "VOCdevkit/VOC2012/Annotations/2008_000001.xml": b"<annotation>1</annotation>",
    "VOCdevkit/VOC2012/ImageSets/Main/val.txt": b"2008_000001\n",
    "VOCdevkit/VOC2012/ImageSets/Main/trainval.txt": b"2008_000001\n2008_000002\n",
}
UNWANTED = {
    "VOCdevkit/VOC2012/JPEGImages/2008_000001.jpg": BODY,
    "VOCdevkit/VOC2012/ImageSets/Main/cat_val.txt": b"2008_000001 -1\n",
    "VOCdevkit/VOC2012/ImageSets/Segmentation/val.txt": b"2008_000002\n",
    "VOCdevkit/VOC2012/Annotations/../../../../stray.xml": b"<annotation/>",
}


class Handler(BaseHTTPRequestHandler):
    """Serves `server.files`, after acting out the faults queued for the path."""

    def do_GET(self):
        server = self.server
        server.seen.append((self.path, self.headers["Range"]))
        fault = server.faults[self.path].pop(0) if server.faults[self.path] else None
        if fault == "hang up":
            return
        if isinstance(fault, tuple):
            self.send_response(429)
            self.send_header(*fault)
            self.end_headers()
            return
        if isinstance(fault, int) or self.path not in server.files:
            self.send_error(fault or 404)
            return
        start = int(self.headers["Range"][6:-1]) if self.headers["Range"] and server.resumes else 0
        body = server.files[self.path][start:]
        self.send_response(206 if start else 200)
        if fault != "endless":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        try:
            self.wfile.write(body[: len(body) // 2])
            if fault == "stall":
                server.stalled.set()
                server.go_on.wait(30)
            if fault != "cut":
                self.wfile.write(body[len(body) // 2 :])
            while fault == "endless":
                self.wfile.write(body)
        except OSError:
            pass  # The client gave up.

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    servers = []

    def start(files, tls=None):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.url = f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}/"
        server.files = {f"/{name}": body for name, body in files.items()}
        server.faults, server.seen, server.resumes = defaultdict(list), [], True
        server.stalled, server.go_on = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.go_on.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def refusing_url():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/"


@pytest.fixture(autouse=True)
def define(monkeypatch, tmp_path):
    """Swap the catalogue for an empty one, so no test can reach a real URL, and add entries to it."""
    entries = {}
    monkeypatch.setattr(cache, "catalogue", lambda: entries)
    monkeypatch.setattr(download, "PAUSES", (0, 0, 0))
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("HARNESS_MIRROR", raising=False)
    monkeypatch.chdir(tmp_path)

    def add(files, *urls, **more):
        entries[NAME] = Entry(
            NAME, "dump", "text", "Toy", "Made up.", "", "", pins(files), urls, NAME, **more
        )

    return add


def pins(files):
    return tuple(
        PinnedFile(name, hashlib.sha256(body).hexdigest(), len(body)) for name, body in files.items()
    )


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, body in files.items():
        (folder / name).write_bytes(body)


def read(path):
    return {file.name: file.read_bytes() for file in (path.iterdir() if path.is_dir() else [path])}


def cached_bytes():
    files = [file for file in cache.cache_folder().rglob("*") if file.is_file() and file.suffix != ".lock"]
    return sum(file.stat().st_size for file in files)


def failure():
    with pytest.raises(InputError) as caught:
        fetch(NAME)
    assert not cached_path(NAME).exists()
    return str(caught.value)


def tar_of(members, mode="w"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as tar:
        for name, body in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(body)
            tar.addfile(info, io.BytesIO(body))
    return packed.getvalue()


def start_fetch():
    process = multiprocessing.get_context("fork").Process(target=fetch, args=(NAME,))
    process.start()
    return process


@pytest.mark.parametrize("files", [ONE, TWO])
def test_an_entry_is_downloaded_once_and_quietly(define, serve, capsys, files):
    server = serve(files)
    define(files, server.url)
    path = cached_path(NAME)
    assert not cache.cache_folder().exists()
    assert fetch(NAME) == fetch(NAME) == path
    assert read(path) == files
    assert path.is_dir() == (len(files) > 1)
    assert len(server.seen) == len(files)
    assert cached_bytes() == sum(map(len, files.values()))
    assert capsys.readouterr() == ("", "")


def test_a_terminal_is_shown_progress(define, serve, monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    define(ONE, serve(ONE).url)
    fetch(NAME)
    assert f"{NAME}:   0%" in terminal.getvalue()


@pytest.mark.parametrize("served", [{}, {"a.txt": BODY[::-1]}, {"a.txt": BODY[:9]}, {"a.txt": BODY * 2}])
def test_a_missing_or_wrong_file_moves_on_to_the_next_source_at_once(define, serve, served):
    bad = serve(served)
    define(ONE, bad.url, serve(ONE).url)
    assert read(fetch(NAME)) == ONE
    assert len(bad.seen) == 1


@pytest.mark.parametrize("resumes", [True, False])
@pytest.mark.parametrize("fault", ["cut", "hang up", "stall", 503])
def test_a_passing_fault_is_retried(define, serve, monkeypatch, fault, resumes):
    monkeypatch.setattr(download, "TIMEOUTS", (5, 0.3 if fault == "stall" else 5))
    server = serve(ONE)
    server.faults["/a.txt"], server.resumes = [fault], resumes
    define(ONE, server.url)
    assert read(fetch(NAME)) == ONE
    assert bool(server.seen[-1][1]) == (fault in ("cut", "stall"))


@pytest.mark.parametrize(
    ("faults", "said"), [(["cut"] * 3, "after 3 attempts"), (["endless"], "more than"), ([403], "HTTP 403")]
)
def test_a_failure_part_way_keeps_the_checked_files_and_no_other(define, serve, faults, said):
    files = {"b.txt": b"first", **ONE}
    server = serve(files)
    server.faults["/a.txt"] = list(faults)
    define(files, server.url)
    assert said in failure()
    assert cached_bytes() == len(b"first")
    assert read(fetch(NAME)) == files
    assert [path for path, _ in server.seen].count("/b.txt") == 1


@pytest.mark.parametrize(
    ("asked", "waits"), [("7", [7]), ("soon", []), ("Wed, 21 Oct 2015 07:28:00 GMT", [])]
)
def test_a_server_gets_the_wait_that_it_asks_for(define, serve, monkeypatch, asked, waits):
    server, slept = serve(ONE), []
    server.faults["/a.txt"] = [("Retry-After", asked)]
    monkeypatch.setattr(time, "sleep", slept.append)
    define(ONE, server.url)
    assert read(fetch(NAME)) == ONE
    assert list(filter(None, slept)) == waits


def test_a_server_that_asks_for_an_hour_is_left_in_peace(define, serve):
    server = serve(TWO)
    server.faults["/a.txt"] = [("Retry-After", "3600")]
    define(TWO, server.url)
    assert "a wait of 3,600 seconds" in failure()
    assert len(server.seen) == 1


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_a_self_signed_certificate_is_refused_until_trusted(define, serve, monkeypatch):
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 1 "
        "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(command.split(), check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("cert.pem", "key.pem")
    define(ONE, serve(ONE, tls).url)
    assert "CERTIFICATE_VERIFY_FAILED" in failure()
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "cert.pem")
    assert read(fetch(NAME)) == ONE


@pytest.mark.parametrize("form", ["relative", "absolute", "home", "file", "http"])
def test_a_mirror_is_tried_before_the_network(define, serve, monkeypatch, tmp_path, form):
    folder = tmp_path / "my mirror"
    write(folder / NAME, TWO)
    mirror, origin = serve({f"data/{NAME}/{name}": body for name, body in TWO.items()}), serve(TWO)
    forms = {"relative": folder.name, "absolute": str(folder), "home": f"~/{folder.name}"}
    forms |= {"file": folder.as_uri(), "http": f"{mirror.url}data/"}
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("HARNESS_MIRROR", forms[form])
    define(TWO, origin.url)
    assert read(fetch(NAME)) == TWO
    assert origin.seen == []


def test_a_mirror_is_held_to_the_checksum(define, serve, monkeypatch):
    write(Path("mirror", NAME), TWO | {"b.txt": b"SECOND"})
    monkeypatch.setenv("HARNESS_MIRROR", "mirror")
    origin = serve(TWO)
    define(TWO, origin.url)
    assert read(fetch(NAME)) == TWO
    assert origin.seen == [("/b.txt", None)]


def test_a_dead_host_is_tried_once_for_all_files(define, serve, refusing_url, monkeypatch):
    dialled, connect = [], socket.socket.connect
    monkeypatch.setattr(socket.socket, "connect", lambda self, to: (dialled.append(to), connect(self, to)))
    origin = serve(TWO)
    define(TWO, refusing_url, origin.url)
    assert read(fetch(NAME)) == TWO
    assert sum(port != origin.server_port for _, port in dialled) == 1


def test_a_host_that_keeps_failing_is_not_asked_for_the_next_file(define, serve):
    failing = serve(TWO)
    failing.faults["/a.txt"] = [503] * 3
    define(TWO, failing.url, serve(TWO).url)
    assert read(fetch(NAME)) == TWO
    assert [path for path, _ in failing.seen] == ["/a.txt"] * 3


@pytest.mark.parametrize("mirror", ["http://[", "http://", "htp://127.0.0.1"])
def test_a_mistyped_mirror_is_named(define, refusing_url, monkeypatch, mirror):
    monkeypatch.setenv("HARNESS_MIRROR", mirror)
    define(ONE, refusing_url)
    assert re.search(r"a\.txt: not a (usable )?URL", failure())


@pytest.mark.parametrize("files", [ONE, TWO])
def test_with_no_source_the_message_has_every_answer_and_a_cure_that_works(
    define, serve, refusing_url, monkeypatch, files
):
    empty, wrong = serve({}), serve({"a.txt": BODY[::-1]})
    monkeypatch.setenv("HARNESS_MIRROR", empty.url.replace("://", "://user:secret@"))
    define(files, refusing_url, wrong.url)
    message = failure()
    assert f"{empty.url}{NAME}/a.txt: HTTP 404" in message
    assert f"{refusing_url}a.txt: cannot connect" in message
    assert f"{wrong.url}a.txt: has the wrong checksum" in message
    assert all(name in message for name in files)
    assert "secret" not in message

    place = Path(re.search(r"put it at\n  (.+)", message)[1])
    write(place.parent, files | {"a.txt": BODY[::-1]})
    assert f"{place}: has the wrong checksum" in failure()
    place.write_bytes(BODY)
    assert read(fetch(NAME)) == read(place.parent) == files


def test_a_cache_that_cannot_be_written_is_a_clear_error(define, serve):
    Path("cache").write_text("a file in the way")
    define(ONE, serve(ONE).url)
    assert "HARNESS_CACHE" in failure()


@pytest.mark.parametrize(
    ("files", "damage"),
    [
        (ONE, lambda path: path.write_bytes(BODY[::-1])),
        (ONE, lambda path: (path.unlink(), path.mkdir())),
        (TWO, lambda path: (path / "b.txt").write_bytes(b"SECOND")),
        (TWO, lambda path: (path / "b.txt").unlink()),
        (TWO, lambda path: (path / "c.txt").write_bytes(b"stray")),
    ],
)
def test_a_damaged_copy_is_fetched_again(define, serve, capsys, files, damage):
    define(files, serve(files).url)
    damage(fetch(NAME))
    assert read(fetch(NAME)) == files
    assert "damaged" in capsys.readouterr().err


def test_a_damaged_copy_is_not_returned_when_no_source_answers(define, serve):
    server = serve(ONE)
    define(ONE, server.url)
    fetch(NAME).write_bytes(BODY[::-1])
    server.files.clear()
    with pytest.raises(InputError, match="404"):
        fetch(NAME)


def test_a_hidden_file_is_no_damage(define, serve):
    server = serve(TWO)
    define(TWO, server.url)
    (fetch(NAME) / ".snakemake_timestamp").touch()
    fetch(NAME)
    assert len(server.seen) == 2


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("killed", [False, True])
def test_a_second_process_waits_for_the_first_and_clears_up_if_that_is_killed(define, serve, killed):
    server = serve(TWO)
    server.faults["/b.txt"] = ["stall"]
    define(TWO, server.url)
    first = start_fetch()
    assert server.stalled.wait(30)
    second = start_fetch()
    time.sleep(0.2)
    assert not cached_path(NAME).exists()
    if killed:
        first.kill()

    server.go_on.set()
    first.join(30)
    second.join(30)
    assert (first.exitcode != 0, second.exitcode) == (killed, 0)
    assert read(cached_path(NAME)) == TWO
    assert len(server.seen) == (3 if killed else 2)
    assert cached_bytes() == sum(map(len, TWO.values()))


def test_only_the_annotations_of_a_voc_archive_are_kept_the_same_from_every_source(
    define, serve, monkeypatch, tmp_path
):
    official = {"voc.tar": tar_of(UNWANTED | ANNOTATIONS)}
    small = {"small.tar.gz": tar_of(dict(sorted(ANNOTATIONS.items())), "w:gz")}
    server = serve(official)
    define(official, server.url, annotations_only=True, stand_ins=pins(small))
    packed = fetch(NAME).read_bytes()
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == ANNOTATIONS
        assert {info.date_time[0] for info in archive.infolist()} == {1980}
    assert cached_bytes() == len(packed)
    assert not list(tmp_path.rglob("*.xml"))

    for mirror, files in {"full": official, "small": small}.items():
        write(Path(mirror, NAME), files)
        monkeypatch.setenv("HARNESS_MIRROR", mirror)
        cached_path(NAME).unlink()
        assert fetch(NAME).read_bytes() == packed
    assert len(server.seen) == 1


def test_annotations_edited_with_a_zip_tool_are_fetched_again(define, serve):
    official = {"voc.tar": tar_of(ANNOTATIONS)}
    server = serve(official)
    define(official, server.url, annotations_only=True)
    packed = fetch(NAME).read_bytes()
    with zipfile.ZipFile(fetch(NAME), "a") as archive:
        archive.writestr("VOCdevkit/VOC2012/Annotations/extra.xml", "<annotation/>")
    assert len(server.seen) == 1
    assert fetch(NAME).read_bytes() == packed


def test_locate_takes_an_existing_path_before_a_name(define, serve):
    define(ONE, serve(ONE).url)
    assert locate(NAME) == locate(Path(NAME)) == cached_path(NAME)
    assert named_entry(NAME).title == "Toy"
    Path(NAME).mkdir(parents=True)
    assert locate(NAME) == Path(NAME)
    assert named_entry(NAME) is None


@pytest.mark.parametrize(
    ("source", "near"),
    [("toy/dumb", True), ("TOY/DUMP", True), ("toy", True), ("", False), ("x" * 5000, False)],
)
def test_an_unknown_name_is_refused_with_near_misses(define, source, near):
    define(ONE)
    for look_up in (locate, fetch):
        with pytest.raises(InputError, match="no such") as caught:
            look_up(source)
        assert (f"Did you mean {NAME}?" in str(caught.value)) == near


def test_the_cache_is_imported_without_the_download_code():
    code = "import sys, harness.fetch.cache; print({'requests', 'tqdm', 'filelock'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_every_entry_is_pinned_and_described():
    for entry in catalogue().values():
        assert re.fullmatch(r"[a-z0-9-]+/[a-z0-9-]+", entry.name)
        assert entry.role in ("truth", "dump", "lexicon")
        assert entry.kind in ("objects", "text")
        assert all([entry.title, entry.about, entry.licence, entry.credit, entry.files, entry.urls])
        for file in (*entry.files, *entry.stand_ins):
            assert re.fullmatch("[0-9a-f]{64}", file.sha256)
            assert file.size > 0
        assert entry.urls[0].startswith("https://")
        for url in entry.urls:
            assert url.endswith("/")
            assert "githubusercontent" not in url or re.search("/[0-9a-f]{40}/", url)
        assert entry.annotations_only == (entry.image_set is not None)
        assert entry.confirmed != ("not confirmed" in entry.about or entry.made_up)
        assert entry.made_up == ("made-up" in entry.about)


def test_entries_refer_to_entries_of_the_right_role_and_kind():
    entries = catalogue()
    for entry in entries.values():
        assert bool(entry.truths) == (entry.role == "dump")
        assert all((entries[name].role, entries[name].kind) == ("truth", entry.kind) for name in entry.truths)
        for strength, name in entry.lexicons.items():
            assert (entry.role, entries[name].role) == ("truth", "lexicon")
            assert name.endswith(f"/lexicon-{strength}")


def test_the_digest_follows_the_content_and_not_the_words():
    assert len({entry.digest for entry in catalogue().values()}) == len(catalogue())
    entry = catalogue()["voc2007/yolov2"]
    assert replace(entry, title="Other", urls=(), files=entry.files[::-1]).digest == entry.digest
    repinned = (*entry.files[:-1], replace(entry.files[-1], sha256="0" * 64))
    assert replace(entry, files=repinned).digest != entry.digest


def test_loose_files_are_packed_and_pinned_as_one(define, serve, tmp_path):
    loose = {"a.txt": b"one", "b.txt": b"two"}
    pack(loose.items(), tmp_path / "all.zip")
    packed = {"all.zip": (tmp_path / "all.zip").read_bytes()}
    define(packed, serve(loose | {"b.txt": b"too"}).url, members=tuple(loose))
    with pytest.raises(InputError, match="wrong checksum"):
        fetch(NAME)
    define(packed, serve(loose).url, members=tuple(loose))
    assert read(fetch(NAME)) == packed
