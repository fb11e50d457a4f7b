"""Scenes and ledgers as .npz files of plain arrays, with the rest as JSON. Nothing is pickled."""

import json
from collections import Counter
from dataclasses import fields, is_dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from harness.match.ledger import Entries, Ledger, Levels
from harness.overlap.scene import Scene, Traits
from harness.shapes import Shapes
from harness.workflow.files import replacing

CLASSES = {each.__name__: each for each in (Shapes, Ledger, Entries, Levels)}
CONTAINERS: dict[str, Any] = {"dict": dict, "Counter": Counter}


def save(path: Path, value: Any) -> Path:
    """Takes arrays, tables, ledgers, plain JSON, and dicts and tuples of these."""
    arrays: dict[str, Any] = {}

    def outline(item: Any) -> list[Any]:
        if isinstance(item, np.ndarray):
            arrays[name := f"array{len(arrays)}"] = item
            return ["array", name]
        if is_dataclass(item):
            return [
                type(item).__name__,
                {each.name: outline(getattr(item, each.name)) for each in fields(item)},
            ]
        if isinstance(item, dict):
            return [type(item).__name__, {key: outline(each) for key, each in item.items()}]
        return ["tuple", list(map(outline, item))] if isinstance(item, tuple) else ["plain", item]

    text = json.dumps(outline(value), default=np.generic.item)
    with replacing(path) as file, file.open("wb") as stream:
        np.savez(stream, outline=np.frombuffer(text.encode(), np.uint8), **arrays)
    return path


def load(path: Path) -> Any:
    with np.load(path, allow_pickle=False) as arrays:

        def built(kind: str, content: Any) -> Any:
            if kind in ("array", "plain"):
                return arrays[content] if kind == "array" else content
            if kind == "tuple":
                return tuple(built(*each) for each in content)
            members = {key: built(*each) for key, each in content.items()}
            return CLASSES[kind](**members) if kind in CLASSES else CONTAINERS[kind](members)

        return built(*json.loads(arrays["outline"].tobytes()))


def packed(scene: Scene) -> tuple[Any, ...]:
    lexicons = {kind: words() for kind, words in scene.lexicons.items()}
    return scene.gt, scene.pred, scene.traits, scene.min_score, lexicons


def unpacked(stored: tuple[Any, ...]) -> Scene:
    gt, pred, traits, min_score, lexicons = stored
    return Scene(
        gt, pred, Traits(*traits), min_score, {kind: partial(lexicons.get, kind) for kind in lexicons}
    )
