"""Texts in one Unicode normal form, so that an é is an é however a file spells it."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Literal

import numpy as np

from harness.overlap.scene import Scene, WordList
from harness.shapes import Shapes

Unicode = Literal["nfc", "as-written", "nfkc", "nfkd"]
FORMS: dict[str, Literal["NFC", "NFKC", "NFKD"]] = {"nfc": "NFC", "nfkc": "NFKC", "nfkd": "NFKD"}


def in_form(texts: list[str], form: Unicode) -> list[str]:
    """The same list if nothing changes."""
    if form not in FORMS or unicodedata.is_normalized(FORMS[form], "\n".join(texts)):
        return texts
    return [unicodedata.normalize(FORMS[form], text) for text in texts]


def normalised(scene: Scene, form: Unicode) -> Scene:
    """The same scene if nothing changes."""

    def made() -> Scene | None:
        gt, pred = (in_form(side.labels, form) for side in (scene.gt, scene.pred))
        if gt is scene.gt.labels and pred is scene.pred.labels:
            return None
        return replace(scene, gt=replace(scene.gt, labels=gt), pred=replace(scene.pred, labels=pred))

    return scene.kept(("unicode", form), made) or scene


def notices(form: Unicode, sides: Mapping[str, Shapes], lexicon: WordList | None) -> list[str]:
    counts = {
        name: int(np.isin(side.label, _changed(side.labels, form)).sum())
        for name, side in sides.items()
        if side.label is not None and in_form(side.labels, form) is not side.labels
    }
    lists: Iterable[list[str]] = lexicon.values() if isinstance(lexicon, dict) else [lexicon or []]
    counts["lexicon words"] = len(_changed(list(chain.from_iterable(lists)), form))
    return [
        f"{name.capitalize()} changed by Unicode {FORMS[form]}: {count:,}. The rule unicode=as-written keeps them."
        for name, count in counts.items()
        if count
    ]


def _changed(texts: list[str], form: Unicode) -> list[int]:
    normal = in_form(texts, form)
    return [] if normal is texts else [row for row, text in enumerate(texts) if text != normal[row]]
