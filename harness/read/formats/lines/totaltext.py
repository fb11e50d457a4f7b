"""Total-Text's own text files: printed arrays of x and of y, which may run over several lines."""

import re

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.gathering import Gathering, flat
from harness.read.parsing.lines import BLANK
from harness.read.parsing.literals import STRING, unescaped
from harness.read.wording import clipped

ARRAY = r"\s*\[\[([-+\d\s.,e]*)\]\]\s*,\s*"
WORD = (
    rf"x:{ARRAY}y:{ARRAY}ornt:\s*\[({STRING})?\]\s*,\s*transcriptions:\s*\[({STRING}|u?'.*')?\][\s{BLANK}]*"
)
EXPECTED = "x: [[...]], y: [[...]], ornt: [u'...'], transcriptions: [u'...'], with as many x as y"
ILLEGIBLE = "#"


def recognise(files: Files) -> Fit:
    return Fit.SURE if any(line.lstrip().startswith("x: [[") for line in files.lines[:5]) else Fit.NO


def read(files: Files) -> Dump:
    found, word_at = Gathering("text", str(files.source.path)), re.compile(WORD).match
    for name in files.names:
        found.image(name)
        content = files.source.text(name)
        at = len(content) - len(content.lstrip(BLANK + "\n"))
        while at < len(content):
            try:
                if not (word := word_at(content, at)) or (text := unescaped(word[4] or "''")) is None:
                    raise ValueError
                xs, ys = (map(float, word[axis].replace(",", " ").split()) for axis in (1, 2))
                xy = flat(zip(xs, ys, strict=True))
            except ValueError:
                line, start = content.count("\n", 0, at) + 1, content[at : at + 99].partition("\n")[0]
                raise InputError(
                    f"{files.source.place(name)}, line {line}: expected {EXPECTED}. The line is: {clipped(start)}"
                ) from None
            found.add(xy, text, ignore=files.side.is_truth and is_illegible(text, unescaped(word[3] or "''")))
            at = word.end()
    return Dump(found.table(), "files", "polygons, text", relative=False)


def is_illegible(text: str, orientation: str | None) -> bool:
    return text in ("", ILLEGIBLE) or orientation == ILLEGIBLE


FORMAT = Format(
    "totaltext", "Total-Text's own text files", ("text",), (".txt",), recognise, read, "per image"
)
