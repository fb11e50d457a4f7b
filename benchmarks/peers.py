"""How to call each peer, and how to read the score that it prints."""

import ast
import json
import os
import re
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.commands import DRIVERS, Argument, Command, Figures, last_line, sides

CORES = os.cpu_count() or 1
RATES = ("recall", "precision", "hmean")
SCRIPTS = {
    "iou": "the competition's IoU script",
    "deteval": "the competition's DetEval script",
    "tedeval": "TedEval's script",
    "voc-eval": "`voc_eval.py`",
    "dota-kit": "the DOTA kit's task 1 script",
}
LIST_PACKAGES = "import importlib.metadata as m; [print(d.name, d.version) for d in m.distributions()]"


@dataclass(frozen=True)
class Peers:
    pythons: Sequence[Path]
    scripts: Mapping[str, Path | None]

    @cached_property
    def packages(self) -> dict[str, tuple[Path, str]]:
        """The first environment that has each package, and its version there."""
        found: dict[str, tuple[Path, str]] = {}
        for python in self.pythons:
            listed = subprocess.run([python, "-c", LIST_PACKAGES], capture_output=True, text=True, check=True)
            for name, version in map(str.split, listed.stdout.splitlines()):
                found.setdefault(name.lower().replace("_", "-"), (python, version))
        return found

    def package(
        self, name: str, driver: str, *arguments: Argument, read: Callable[[str], Figures] = last_line
    ) -> Command:
        python, version = self.packages.get(name, ("", ""))
        absent = "" if python else "not installed under `--peers`"
        return Command(
            f"{name} {version}".strip(), (python, DRIVERS / driver, *arguments), read, absent, True
        )

    def coco(self, package: str, data: str, geometry: str = "bbox") -> Command:
        return self.package(package, "run_coco.py", package.replace("-", "_"), geometry, *sides(data))

    def cleval(self, data: str, *, end_to_end: bool = False) -> Command:
        def read(out: str) -> Figures:
            figures = ast.literal_eval(out[out.index("{") :])["all"]["e2e" if end_to_end else "det"]
            return {name: figures[name] for name in RATES}

        gt, pred = sides(data)
        options = ("-t", str(CORES), *(["--E2E"] if end_to_end else []))
        return self.package("cleval", "run_cleval.py", "-g", gt, "-s", pred, *options, read=read)

    def per_class(self, name: str, data: str) -> Command:
        """`voc_eval.py`, or the DOTA kit's script that descends from it."""
        return self._script(
            name, last_line, DRIVERS / "run_voc_eval.py", self.scripts[name] or "", *sides(data)
        )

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

    def _script(self, name: str, read: Callable[[str], Figures], *arguments: Argument) -> Command:
        absent = "no `--peers`" if not self.pythons else "" if self.scripts[name] else f"no `--{name}`"
        return Command(SCRIPTS[name], (*self.pythons[:1], *arguments), read, absent, True)
