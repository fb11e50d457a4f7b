"""JSON decoded into typed records, with faults put in a user's words."""

import re
from collections.abc import Iterator
from typing import TypeVar

import msgspec

from harness.errors import InputError
from harness.read.source import Source
from harness.read.wording import clipped

T = TypeVar("T")
BATCH = 2**19
_between_records = re.compile(rb"\}\s*,\s*(?=\{)").search


def json_bytes(source: Source, name: str) -> bytes:
    return (
        source.text(name).encode(errors="replace")
        if source.encoding
        else source.read(name).removeprefix(b"\xef\xbb\xbf")
    )


def decode(data: bytes, kind: type[T], place: str, expected: str) -> T:
    try:
        return msgspec.json.decode(data, type=kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{place}: {clipped(str(error), 200)}. It should hold {expected}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        byte = re.search(r"byte (\d+)\)", str(error))
        at = int(byte[1]) if byte else len(data)
        near = clipped(data[max(0, at - 30) : at + 20].decode(errors="replace"))
        line = "" if "\n" in place or ", line " in place else f", line {data.count(10, 0, at) + 1}"
        raise InputError(
            f"{place}{line}: broken JSON near `{near}` ({clipped(str(error))}). Write it again, whole, "
            "in the UTF-8 encoding, and without NaN or Infinity."
        ) from None


def batches(data: bytes, kind: type[list[T]], place: str, expected: str) -> Iterator[list[T]]:
    """A long list, a piece at a time. A piece decodes only if it was cut between two whole records."""
    decoder = msgspec.json.Decoder(kind, strict=False)
    view, start, opening, done, reach = memoryview(data), 0, b"", 0, BATCH
    while start < len(data):
        cut = _between_records(data, start + reach)
        piece = b"".join([opening, view[start : cut.start() + 1], b"]"] if cut else [opening, view[start:]])
        try:
            records = decoder.decode(piece)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            if isinstance(error, msgspec.ValidationError):
                problem = re.sub(r"\$\[(\d+)\]", lambda at: f"$[{int(at[1]) + done}]", str(error))  # noqa: B023
                raise InputError(f"{place}: {clipped(problem, 200)}. It should hold {expected}.") from None
            if reach == BATCH:
                decode(data, msgspec.Raw, place, expected)
            if not cut:
                raise InputError(
                    f"{place}: broken JSON ({clipped(str(error))}). Write it again in UTF-8."
                ) from None
            reach += reach // 4
            continue
        yield records
        start, opening, done, reach = cut.end() if cut else len(data), b"[", done + len(records), BATCH
