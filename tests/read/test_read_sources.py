"""Folders and archives, the limits, and reading on two cores."""

import io
import json
import random
import subprocess
import sys
import tarfile
import zipfile

import pytest
import read_samples as samples
from read_samples import read, rows_of, sides

from harness.errors import InputError
from harness.read import ReadOptions, limits, read_truth

LINE = "0,0,40,0,40,10,0,10,OPEN\n"
PRED = {"pred/a.txt": LINE}


def tar(members, mode="w:gz"):
    """A member's content is its text, or a TarInfo type for a link."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, bytes):
                member.type, member.linkname, content = content, "../outside.txt", ""
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content.encode()))
    return packed.getvalue()


@pytest.mark.parametrize("suffix", ["", "gz", "bz2", "xz"])
def test_tars_are_read_in_place_and_paths_are_only_names(suffix, tmp_path):
    name = f"gt.tar.{suffix}".rstrip(".")
    truth = read(tmp_path / "in", {name: tar({"./x/b.txt": LINE, "../a.txt": LINE}, f"w:{suffix}")} | PRED)[0]
    assert [row[0] for row in rows_of(truth)] == ["a", "b"]
    assert {path.name for path in tmp_path.rglob("*")} == {"in", name, "pred", "a.txt"}
    assert not (tmp_path / "a.txt").exists()


@pytest.mark.parametrize("link", [tarfile.SYMTYPE, tarfile.LNKTYPE])
def test_links_in_archives_are_refused(link, tmp_path):
    with pytest.raises(InputError, match="never followed"):
        read(tmp_path, {"gt.tgz": tar({"a.txt": link}), "outside.txt": LINE} | PRED)


def test_a_linked_folder_that_loops_ends(tmp_path):
    paths = sides(tmp_path, {"gt/a.txt": LINE} | PRED)
    (paths[0] / "again").symlink_to(paths[0])
    assert read_truth(paths[0], ReadOptions()).images == ["a"]


@pytest.mark.parametrize("name", ["gt.zip", "gt.tar", "gt.tar.gz"])
def test_a_damaged_archive_never_reads_as_a_smaller_one(name, tmp_path):
    members, path, rng = {f"{k}.txt": LINE for k in range(5)}, tmp_path / name, random.Random(1)
    samples.write(tmp_path, {name: members if name == "gt.zip" else tar(members, "w:" + name[7:])})
    whole = path.read_bytes()
    for end in range(0, min(len(whole), 5 * 1024 + 1), 32):
        path.write_bytes(whole[:end])
        with pytest.raises(InputError, match="truncated"):
            read_truth(path, ReadOptions())
    for _ in range(200):
        at = rng.randrange(len(whole))
        path.write_bytes(whole[:at] + bytes([rng.randrange(256)]) + whole[at + 1 :])
        try:
            truth = read_truth(path, ReadOptions())
        except InputError:
            continue
        assert len(truth) == 5 or truth.notices


def test_stray_files_are_counted_and_litter_is_not(tmp_path):
    extra = ["gt/README.txt", "gt/eval.py", "gt/.DS_Store", "gt/Thumbs.db", "gt/a.jpg", "gt/.git/b.txt"]
    truth = read(tmp_path, {"gt/a.txt": LINE} | dict.fromkeys(extra, "x") | PRED)[0]
    assert truth.notices == ("Ground truth: skipped 2 other files (README.txt, eval.py).",)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ({"pred/run1/a.txt": LINE, "pred/run2/res_a.txt": LINE}, "more than once"),
        ({"pred/a.jpg": "", "pred/results.pkl": ""}, "holds only results.pkl"),
        ({"pred.pkl": ""}, "never read"),
        ({"pred/a.txt": LINE.encode() + "0,0,4,0,4,1,0,1,é".encode("cp1252")}, "line 2: .*--pred-encoding"),
        (
            {"pred/a.xml": samples.voc_xml([("a", 1, 1, 5, 5)])},
            "holds objects .*, but the ground truth holds text",
        ),
        ({"pred/a.txt": LINE.replace("OPEN", "x" * (limits.TEXT_LENGTH + 1))}, "characters of text"),
        ({"pred/a.txt": "1,2," * (limits.VERTICES + 1)}, "vertices is past the limit"),
        ({"pred/a.txt": "1," * limits.LINE_LENGTH}, "characters is past the limit"),
        ({"pred/a.txt": "0,0,4,4\n" * (limits.SHAPES_PER_IMAGE + 1)}, "shapes is past the limit"),
        ({"pred.zip": {"a.txt": "\n" * (limits.RECORD_BYTES + 1)}}, "unpacked bytes is past the limit"),
        ({"pred/a.txt": "0,0,4,4\n" * limits.SHAPES_PER_IMAGE * 4}, "lines is past the limit"),
        ({"pred.json": "[" * 100_000}, "pred.json"),
    ],
    ids=range(12),
)
def test_refusals(contents, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, {"gt/a.txt": LINE} | contents)


def test_a_member_that_is_in_a_zip_twice(tmp_path):
    with zipfile.ZipFile(tmp_path / "gt.zip", "w") as archive:
        archive.writestr("a.txt", LINE)
        archive.writestr("./a.txt", LINE)
    with pytest.raises(InputError, match="twice"):
        read_truth(tmp_path / "gt.zip", ReadOptions())


def test_a_mistyped_option_lists_the_choices():
    with pytest.raises(InputError, match="xywh"):
        ReadOptions(pred_box="ltwh")


FORKING = """
import json, sys
from pathlib import Path
from harness import forking
from harness.errors import InputError
from harness.read import ReadOptions, pair, read_pair
from harness.read.parsing import json_data, lines

pair.WORTH_A_FORK = json_data.WORTH_A_FORK = 0
lines.WORTH_A_FORK, lines.BATCH = 2, 30
assert "harness.read.formats.lines.csv" not in sys.modules  # It takes its copy of that limit.
from harness.read.formats.xml import voc

voc.WORTH_A_FORK = 2

def outcome(paths, fork):
    forking.allowed = fork
    options = ReadOptions(ignore_unknown_images=True, image_sizes="512x256")
    try:
        return [repr(vars(table)) for table in read_pair(*map(Path, paths), options)]
    except InputError as error:
        return str(error)

print(json.dumps([[outcome(paths, fork) for fork in (False, True)] for paths in json.load(sys.stdin)]))
"""


def test_a_second_process_changes_nothing(tmp_path):
    cases = [sample | other for _, _, sample, other in samples.each_format()]
    cases += [
        {"gt/a.txt": LINE, "pred/a.txt": LINE, "pred/stray.txt": "not a shape"},
        {"gt/a.txt": LINE, "pred/a.txt": "1 2 30 40 0.9"},
        {"gt/a.txt": LINE + "1,2", "pred/a.txt": "x"},
        {"gt/a.txt": LINE, "pred.zip": b"x"},
    ]
    cats = {"gt/1.txt": "cat 0 0 9 9\ndog 0 0 9 9", "gt/2.txt": "cat 0 0 9 9"}
    found = [(2 - k // 5, "dog" if k % 8 > 5 else "cat", k / 10) for k in range(10)]
    results = [{"image_id": i, "category_id": c, "bbox": [0, 0, 9, 9], "score": s} for i, c, s in found]
    table = "image,class,score,xmin,ymin,xmax,ymax\n" + "".join(f"{i},{c},{s},0,0,9,9\n" for i, c, s in found)
    lines = "".join(f"{c} {s} 0 0 9 9\n" for _, c, s in found)
    cases += [
        cats | dump
        for dump in (
            {"pred.json": [results]},
            {"pred.json": [[results[0] | {"parts": [{"at": 0}] * 200}, *results]]},
            {"pred.json": [[*results, results[0] | {"score": None}]]},
            {"pred/1.txt": lines},
            {"pred/1.txt": lines + "cat 1 0.5 0 0 9 9"},
            {"pred.csv": table},
            {"pred.csv": table + "1,cat,0.5,0,0,9,x"},
        )
    ]
    paths = [list(map(str, sides(tmp_path / str(k), case))) for k, case in enumerate(cases)]
    command = [sys.executable, "-c", FORKING]
    run = subprocess.run(command, input=json.dumps(paths), capture_output=True, text=True, check=True)
    alone, forked = zip(*json.loads(run.stdout), strict=True)
    assert alone == forked
    assert [isinstance(outcome, str) for outcome in alone].count(True) == 5
