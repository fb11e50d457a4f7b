"""How to call `harness` and each peer, and how to read the score that each prints."""

import ast
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

Figures = dict[str, float]
DRIVERS = Path(__file__).parent / "drivers"
CORES = os.cpu_count() or 1
RATES = ("recall", "precision", "hmean")
SCRIPTS = {
    "iou": "the competition's IoU script",
    "deteval": "the competition's DetEval script",
    "tedeval": "TedEval's script",
    "voc-eval": "`voc_eval.py`",
}
LIST_PACKAGES = "import importlib.metadata as m; [print(d.name, d.version) for d in m.distributions()]"


@dataclass(frozen=True)
class Input:
    """One side of an input that `inputs.py` builds, as an argument."""

    name: str
    side: str

    def path(self, scratch: Path) -> Path:
        return next((scratch / self.name).glob(f"{self.side}*"))


Argument = str | Path | Input | tuple[str, Input]


@dataclass(frozen=True)
class Command:
    label: str
    arguments: tuple[Argument, ...]
    """A pair is joined into one word, as in `-g=FILE`."""
    read: Callable[[str], Figures] = lambda _: {}
    """From standard output to the figures. One named `seconds` is the time, for a command that clocks itself."""
    absent: str = ""
    """Why it cannot be run here."""

    @property
    def inputs(self) -> set[str]:
        words = (word[1] if isinstance(word, tuple) else word for word in self.arguments)
        return {word.name for word in words if isinstance(word, Input)}

    def argv(self, scratch: Path) -> list[str]:
        def spelt(word: Argument) -> str:
            if isinstance(word, tuple):
                return word[0] + spelt(word[1])
            return str(word.path(scratch) if isinstance(word, Input) else word)

        return list(map(spelt, self.arguments))

    def called(self, label: str) -> "Command":
        return replace(self, label=label)


def sides(name: str) -> tuple[Input, Input]:
    return Input(name, "gt"), Input(name, "pred")


def harness(*arguments: Argument) -> Command:
    return Command("`harness`", (Path(sys.executable).with_name("harness"), *arguments))


def score(data: str | tuple[str, str], *protocols: str, options: tuple[str, ...] = ()) -> Command:
    """`harness score` on a built input, or on two catalogue names. Its figures are the first protocol's."""
    chosen = (f"--protocol={name}" for name in protocols)
    command = harness("score", *(sides(data) if isinstance(data, str) else data), *chosen, *options, "--json")
    return replace(command, read=lambda out: json.loads(out)["results"][protocols[0]]["metrics"])


def from_arrays(way: str, data: str) -> Command:
    return Command("`harness`", (sys.executable, DRIVERS / "run_arrays.py", way, *sides(data)), _last_line)


def packages_of(python: str | Path) -> dict[str, str]:
    listed = subprocess.run([python, "-c", LIST_PACKAGES], capture_output=True, text=True, check=True).stdout
    return {name.lower().replace("_", "-"): version for name, version in map(str.split, listed.splitlines())}


@dataclass(frozen=True)
class Peers:
    python: Path | None
    scripts: Mapping[str, Path | None]

    @cached_property
    def packages(self) -> dict[str, str]:
        return packages_of(self.python) if self.python else {}

    def cleval(self, data: str, *, end_to_end: bool = False) -> Command:
        def read(out: str) -> Figures:
            figures = ast.literal_eval(out[out.index("{") :])["all"]["e2e" if end_to_end else "det"]
            return {name: figures[name] for name in RATES}

        gt, pred = sides(data)
        options = ("-t", str(CORES), *(["--E2E"] if end_to_end else []))
        return self._package("cleval", read, DRIVERS / "run_cleval.py", "-g", gt, "-s", pred, *options)

    def coco(self, package: str) -> Command:
        module = package.replace("-", "_")
        return self._package(package, _last_line, DRIVERS / "run_coco.py", module, *sides("coco"))

    def mmeval(self, data: str) -> Command:
        return self._package("mmeval", _last_line, DRIVERS / "run_arrays.py", "mmeval", *sides(data))

    def voc_eval(self, data: str) -> Command:
        script = self.scripts["voc-eval"] or ""
        return self._script("voc-eval", _last_line, DRIVERS / "run_voc_eval.py", script, *sides(data))

    def competition(self, name: str, data: str) -> Command:
        """A script in the Robust Reading Competition's style, with its output per image off if it can be."""

        def read(out: str) -> Figures:
            figures = json.loads(re.findall(r"\{.*\}", out)[-1])
            return {rate: figures[rate] for rate in RATES}

        gt, pred = sides(data)
        settings = json.dumps({"PER_SAMPLE_RESULTS": False})
        if name == "tedeval":  # It strips a pair of quotes itself.
            settings = f"'{settings}'"
        return self._script(
            name, read, self.scripts[name] or "", ("-g=", gt), ("-s=", pred), f"-p={settings}"
        )

    def _package(self, name: str, read: Callable[[str], Figures], *arguments: Argument) -> Command:
        label = f"{name} {self.packages.get(name, '')}".strip()
        return self._command(label, read, arguments, "" if name in self.packages else "not installed")

    def _script(self, name: str, read: Callable[[str], Figures], *arguments: Argument) -> Command:
        return self._command(SCRIPTS[name], read, arguments, "" if self.scripts[name] else f"no `--{name}`")

    def _command(
        self, label: str, read: Callable[[str], Figures], arguments: tuple[Argument, ...], absent: str
    ) -> Command:
        return Command(
            label, (self.python or "", *arguments), read, absent if self.python else "no `--peers`"
        )


def _last_line(out: str) -> Figures:
    return json.loads(out.splitlines()[-1])
