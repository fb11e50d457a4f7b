"""What AdelaiDet's scorer does to predictions by writing them to text files and reading them back."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from harness.families.iou.rules import IouRules
from harness.overlap.scene import Part, Scene

SEPARATORS = re.compile(": |,####")
QUOTED = re.compile(r'"(.*)"')


def rewritten(scene: Scene, rules: IouRules, corrected: Callable[[Scene], Part | None]) -> Part:
    """`corrected` applies Unicode forms and the lexicon, which the scorer does between writing and reading."""
    how = (
        rules.coordinates == "truncated",
        rules.ascii_only and rules.reads_text,
        rules.trimming and rules.reads_text,
    )
    scene = scene.kept(("written out", *how), lambda: _written_out(scene, *how)) or scene
    part = corrected(scene) or Part(scene, np.arange(len(scene.gt)), np.arange(len(scene.pred)))
    return part._replace(scene=_with_readings(part.scene, _as_read_back)) if how[2] else part


def _written_out(given: Scene, truncates: bool, ascii_only: bool, trims: bool) -> Scene | None:
    """None if nothing changes, since a scene that kept itself would never be freed."""
    scene = given
    if truncates and ((xy := np.trunc(scene.pred.xy)) != scene.pred.xy).any():
        scene = replace(scene, pred=replace(scene.pred, xy=xy))
    if ascii_only:
        scene = _with_readings(scene, lambda text: text.encode("ascii", "ignore").decode())
    if trims:
        scene = _with_readings(scene, _as_written_out)
        if (stripped := list(map(str.strip, scene.gt.labels))) != scene.gt.labels:
            scene = replace(scene, gt=replace(scene.gt, labels=stripped))
    return None if scene is given else scene


def _with_readings(scene: Scene, change: Callable[[str], str]) -> Scene:
    labels = list(map(change, scene.pred.labels))
    return scene if labels == scene.pred.labels else replace(scene, pred=replace(scene.pred, labels=labels))


def _as_written_out(text: str) -> str:
    return SEPARATORS.split(text.rstrip(), 1)[0].rstrip()


def _as_read_back(text: str) -> str:
    quoted = QUOTED.fullmatch(text := text.strip())
    return quoted[1].replace("\\\\", "\\").replace('\\"', '"') if quoted else text
