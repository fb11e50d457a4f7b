"""Cells, strings and numbers in a MATLAB 5 to 7 file. SciPy's reader crashes the process on a damaged one."""

import struct
import zlib
from collections.abc import Container, Iterator
from math import prod
from typing import Any

import numpy as np

from harness.read import limits

HEADER, MATRIX, COMPRESSED = 128, 14, 15
CELL, CHARACTERS, NUMERIC = 1, 4, range(6, 16)
NUMBERS = {1: "i1", 2: "u1", 3: "<i2", 4: "<u2", 5: "<i4", 6: "<u4", 7: "<f4", 9: "<f8", 12: "<i8", 13: "<u8"}
ENCODINGS = {1: "latin-1", 2: "latin-1", 4: "utf-16-le", 16: "utf-8", 17: "utf-16-le", 18: "utf-32-le"}
DAMAGE = (ValueError, LookupError, TypeError, RecursionError, struct.error, zlib.error)


def variables(data: bytes, wanted: Container[str]) -> dict[str, Any]:
    """Cells are arrays of objects, and numbers arrays of floats. Raises one of DAMAGE."""
    if data[HEADER - 4 : HEADER] != b"\0\1IM":
        raise ValueError("no header of MATLAB 5 to 7")
    found = {}
    for kind, content in _elements(data[HEADER:]):
        if kind == COMPRESSED:
            ((_, content),) = _elements(_unpacked(content))
        if (name := list(_elements(content))[2][1].decode()) in wanted:
            found[name] = _value(content)
    return found


def _unpacked(packed: bytes) -> bytes:
    stream = zlib.decompressobj()
    data = stream.decompress(packed, limits.RECORD_BYTES)
    if not stream.eof:
        raise ValueError("a variable is cut short, or too large")
    return data


def _elements(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at < len(data):
        kind, size = struct.unpack_from("<II", data, at)
        start, end = at + 8, at + 8 + size + (0 if kind == COMPRESSED else -size % 8)
        if kind >> 16:  # Up to four bytes share the tag's eight.
            kind, size, start, end = kind & 0xFFFF, kind >> 16, at + 4, at + 8
        if start + size > min(end, len(data)):
            raise ValueError("it is cut short")
        yield kind, data[start : start + size]
        at = end


def _value(matrix: bytes) -> Any:
    if not matrix:
        return np.zeros((0, 0))
    (_, flags), (_, sizes), _, *parts = _elements(matrix)
    shape = np.frombuffer(sizes, "<i4").tolist()
    if flags[0] == CELL and len(parts) == prod(shape) and all(kind == MATRIX for kind, _ in parts):
        cells = np.fromiter((_value(content) for _, content in parts), object, len(parts))
        return cells.reshape(shape, order="F")
    ((kind, content),) = parts
    if flags[0] == CHARACTERS:
        return content.decode(ENCODINGS[kind])
    if flags[0] in NUMERIC:
        return np.frombuffer(content, NUMBERS[kind]).astype(float).reshape(shape, order="F")
    raise ValueError("a value is no cell, string or number")
