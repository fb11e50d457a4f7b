"""JSON decoded into typed records, with faults put in a user's words."""

import re
from collections.abc import Iterator
from typing import TypeVar

import msgspec

from harness.errors import InputError
from harness.read import limits
from harness.read.source import Source
from harness.read.wording import clipped

T = TypeVar("T")
BATCH, WORTH_A_FORK = 2**18, 2**23
WHOLE = slice(None)
BROKEN = (msgspec.DecodeError, UnicodeError, RecursionError)
_between_records = re.compile(rb"\}\s*+,\s*+(?=\{)").search


def json_bytes(source: Source, name: str) -> bytes:
    if source.encoding:
        return source.text(name).encode(errors="replace")
    return source.read(name).removeprefix(b"\xef\xbb\xbf")


def decode(data: bytes, kind: type[T], place: str, expected: str, one_line: bool = False) -> T:
    try:
        return msgspec.json.decode(data, type=kind, strict=False)
    except msgspec.ValidationError as error:
        raise _misfit(str(error), place, expected) from None
    except BROKEN as error:
        byte = re.search(r"byte (\d+)\)", str(error))
        at = int(byte[1]) if byte else len(data)
        near = clipped(data[max(0, at - 30) : at + 20].decode(errors="replace"))
        if not one_line and not isinstance(error, UnicodeError):
            place += ", line " + str(data.count(b"\n", 0, at) + 1)
        raise _broken(f"near `{near}` ({clipped(str(error))})", place) from None


def refuse_broken(source: Source, name: str) -> None:
    if not name.lower().endswith(".jsonl"):
        decode(json_bytes(source, name), msgspec.Raw, source.place(name), "JSON")


def halves(data: bytes) -> list[slice]:
    """Of a long list, for `batches`. If the cut fell inside a record, they do not decode."""
    # The child gets less, since it shares its core with the ground truth and has to send its columns back.
    cut = _between_records(data, len(data) * 4 // 7) if len(data) >= WORTH_A_FORK else None
    return [slice(0, cut.start() + 1), slice(cut.end(), None)] if cut else [WHOLE]


def batches(
    data: bytes, kind: type[list[T]], place: str, expected: str, part: slice = WHOLE
) -> Iterator[list[T]]:
    """A long list, a piece at a time. A piece decodes only if it was cut between two whole records."""
    decoder = msgspec.json.Decoder(kind, strict=False)
    start, stop, _ = part.indices(len(data))
    view, done, reach, is_whole = memoryview(data), 0, BATCH, False
    while True:
        cut = _between_records(data, start + reach, stop)
        end = cut.start() + 1 if cut else stop
        try:
            records = decoder.decode(
                b"".join([b"[" * bool(start), view[start:end], b"]" * (end < len(data))])
            )
        except BROKEN as error:
            is_whole = is_whole or bool(decode(data, msgspec.Raw, place, expected))
            if isinstance(error, msgspec.ValidationError):
                raise _misfit(str(error), place, expected, done) from None
            if not cut or isinstance(error, UnicodeError):
                raise _broken(f"({clipped(str(error))})", place) from None
            # The cut fell inside a record. Later ones are tried, ever further apart.
            limits.refuse_past(limits.RECORD_BYTES, reach, "bytes in one piece", place)
            reach = end - start + (reach - BATCH) // 4
            continue
        yield records
        if not cut:
            return
        start, done, reach = cut.end(), done + len(records), BATCH


def _misfit(problem: str, place: str, expected: str, records_before: int = 0) -> InputError:
    problem = re.sub(r"\$\[(\d+)\]", lambda at: f"$[{int(at[1]) + records_before}]", problem)
    return InputError(f"{place}: {clipped(problem, 200)}. It should hold {expected}.")


def _broken(detail: str, place: str) -> InputError:
    return InputError(
        f"{place}: broken JSON {detail}. Write it again, whole, in the UTF-8 encoding, and without NaN or "
        "Infinity."
    )
