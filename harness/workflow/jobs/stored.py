"""Scenes and ledgers as files that one job leaves for the next. Loading builds data, and calls no other code."""

import pickle
import sys
from dataclasses import is_dataclass, replace
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any

from harness.errors import InputError
from harness.files import replacing
from harness.overlap.scene import Scene

PLAIN_DATA = {
    "collections": ("Counter",),
    "msgspec": ("Raw",),
    "numpy": ("dtype", "ndarray"),
    "numpy._core.multiarray": ("_reconstruct", "scalar"),
    "numpy._core.numeric": ("_frombuffer",),
}


class _DataOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if name in PLAIN_DATA.get(module, ()):
            return super().find_class(module, name)
        found = getattr(sys.modules.get(module), name, None)
        is_ours = module.startswith("harness.") and isinstance(found, type)
        if found and is_ours and (is_dataclass(found) or issubclass(found, tuple | Enum)):
            return found
        raise InputError(f"a shard holds {module}.{name}, which is not plain data.")


def save(path: Path, value: Any) -> None:
    with replacing(path) as file, file.open("wb") as stream:
        pickle.dump(value, stream, pickle.HIGHEST_PROTOCOL)


def load(path: Path) -> Any:
    with path.open("rb") as stream:
        return _DataOnly(stream).load()


def packed(scene: Scene) -> tuple[Scene, dict[str, Any]]:
    """Without the geometry that it has worked out, and with its lexicons read."""
    return replace(scene, lexicons={}), {kind: words() for kind, words in scene.lexicons.items()}


def unpacked(scene: Scene, lexicons: dict[str, Any]) -> Scene:
    return replace(scene, lexicons={kind: partial(lexicons.__getitem__, kind) for kind in lexicons})
