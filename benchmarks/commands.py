"""A command to time, and how to call `harness`."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

Figures = dict[str, float]
DRIVERS = Path(__file__).parent / "drivers"


@dataclass(frozen=True)
class Input:
    """One side of an input that `inputs/` builds, as an argument."""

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
    is_peer: bool = False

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


def driver(name: str, *arguments: Argument) -> Command:
    return Command("`harness`", (sys.executable, DRIVERS / name, *arguments), last_line)


def last_line(out: str) -> Figures:
    return json.loads(out.splitlines()[-1])
