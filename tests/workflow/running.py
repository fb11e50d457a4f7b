"""The real commands, each in a process of its own that starts with the slow imports done."""

import atexit
import gc
import json
import multiprocessing
import os
import socket
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["warm"])
TABLES = ("--until", "tables")
WORDS = (
    "0,0,200,0,200,20,0,20,ABCDEFGHIJ\n300,0,320,0,320,200,300,200,KLMNOPQRST\n0,50,40,50,40,70,0,70,###\n"
)
"""Two ten-letter words, one of them upright."""
HALF = WORDS.partition("\n")[0] + "\n"


@dataclass
class Said:
    out: str
    err: str


def run(folder, *arguments, status=0, **variables):
    return _command("harness", folder, ["run", *arguments], status, variables)


def snakemake(folder, *arguments, status=0, **variables):
    return _command("snakemake", folder, [*arguments, "--cores", "2"], status, variables)


def _command(program, folder, arguments, status, variables):
    with socket.socket() as dead_end, TemporaryDirectory() as said:
        # A download that misses the mirror stops at this port of ours, on which nothing listens.
        dead_end.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
        offline = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "", "NO_PROXY": ""}
        # Without the environment's own folder on the path, as when it has not been activated.
        environment = os.environ | offline | {"PATH": os.defpath} | variables
        process = PROCESSES.Process(
            target=_main, args=(program, folder, list(map(str, arguments)), environment, said)
        )
        with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(sys.path)):  # For the server to find `warm`.
            process.start()
        process.join()
        out, err = (Path(said, name).read_text(encoding="utf-8") for name in "12")
    assert process.exitcode == status, err
    assert "Traceback" not in err
    return Said(out, err)


def _main(program, folder, arguments, environment, said):
    gc.disable()  # Collecting would touch, and so copy, all that was imported.
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for stream in (1, 2):
        os.dup2(os.open(Path(said, str(stream)), os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream)
    sys.argv[1:] = arguments
    try:
        sys.exit(import_module(f"{program}.cli").main(arguments))
    finally:
        atexit._run_exitfuncs()  # A forked process would not.


def write(folder, files):
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    return folder


def project(folder, config="models: {good: good, half: half}"):
    """One image, a perfect dump and one that finds half the words, and c.yaml with the benchmark `b`."""
    files = {"gt/img_1.txt": WORDS, "good/img_1.txt": WORDS, "half/deep/img_1.txt": HALF}
    protocols = "" if "protocols" in config else "protocols: iou, "
    return write(folder, files | {"c.yaml": f"benchmarks: {{b: {{truth: gt, {protocols}{config}}}}}\n"})


def values(board, protocol="iou"):
    rows = json.loads((board / "leaderboard.json").read_bytes())["results"][protocol]["rows"]
    return {row["name"]: round(row["value"], 3) for row in rows}


def contents(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()
    }


def scored(folder):
    """When each model was last scored."""
    return {file.stem: file.stat().st_mtime_ns for file in folder.glob(".snakemake/harness/*/score/*/*.json")}
