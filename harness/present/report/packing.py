"""Columns compressed for the page, which unpacks only those that it shows. scripts/columns.js is the reverse."""

import base64
import hashlib
import json
import zlib
from typing import Any

import numpy as np

LARGEST = 2**29
MILLE = 1000


class PackedColumns:
    """Each method stores a column and returns its key. Equal columns get equal keys, and so are stored once."""

    def __init__(self) -> None:
        self.packed: dict[str, str] = {}

    def numbers(self, values: Any, times: float = 1) -> str:
        return self._integers("n", _rounded(values, times))

    def steps(self, values: Any, times: float = 1) -> str:
        """For numbers that lie near the one before."""
        return self._integers("s", np.diff(_rounded(values, times), prepend=np.int32(0)))

    def record(self, value: Any) -> str:
        return self._store("j", json.dumps(value, separators=(",", ":")).encode())

    def _integers(self, kind: str, values: Any) -> str:
        # The sign goes into the lowest bit and like bytes together, which leaves long runs of zeros.
        folded = ((values << 1) ^ (values >> 31)).astype("<u4")
        return self._store(kind, folded.view(np.uint8).reshape(-1, 4).T.tobytes())

    def _store(self, kind: str, content: bytes) -> str:
        key = kind + hashlib.sha256(content).hexdigest()[:12]
        if key not in self.packed:
            self.packed[key] = base64.b64encode(zlib.compress(content, 4)).decode()
        return key


def thousandths(scores: Any) -> Any:
    """Rounded down, so that a cut-off in whole thousandths keeps just the scores that it would keep unrounded."""
    return np.floor(np.asarray(scores) * MILLE + 1e-9)


def _rounded(values: Any, times: float) -> Any:
    scaled = np.nan_to_num(np.asarray(values, float).ravel() * times)
    return np.rint(scaled).clip(-LARGEST, LARGEST).astype(np.int32)
