"""From paths, catalogue names or in-memory records to a scene."""

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from harness.errors import InputError
from harness.overlap.scene import Scene, WordList
from harness.read import ReadOptions, read_lexicon, read_pair, read_predictions, read_truth
from harness.read.lexicon import PAIRS, pair_files
from harness.read.subsets import Selection, Subset
from harness.rules.protocol import Protocol
from harness.shapes import Shapes

PathOrName = str | os.PathLike[str]
LEXICON_KINDS = ("strong", "weak", "generic", "full")
PAIRED = "-pairs"
"""After a kind: the edition of a catalogued lexicon that comes with a pair list."""
Lexicon = PathOrName | Sequence[str] | Mapping[str, Sequence[str]]
WHOLE = Subset()

Given = TypeVar("Given")


@dataclass(frozen=True, eq=False, repr=False)
class Truth:
    """A ground truth, read once for any number of dumps."""

    shapes: Shapes
    lexicons: Mapping[str, Callable[[], WordList]] = field(default_factory=dict)
    selection: Selection = Selection()

    def scene(self, pred: Shapes, min_score: float | None = None) -> Scene:
        if min_score is not None and not math.isfinite(min_score):
            raise InputError(f"The score cut-off cannot be {min_score}. Give a number.")
        if min_score is not None and pred.score is None:
            raise InputError("A score cut-off needs scores, and these predictions have none. Leave it out.")
        gt, pred = self.selection.truth(self.shapes), self.selection.cut(pred)
        return Scene.of(gt, pred, None if min_score is None else float(min_score), self.lexicons)

    def read_scene(self, pred: PathOrName, options: ReadOptions, min_score: float | None = None) -> Scene:
        return self.scene(read_predictions(locate(pred), self.shapes, options), min_score)


def with_task(options: ReadOptions, protocols: Iterable[Protocol]) -> ReadOptions:
    """Where the files could hold several kinds of thing, they hold what the protocols score."""
    kinds = {each.rules.kind for each in protocols}
    if "text" in kinds:
        kinds.discard("words")  # Text shapes serve the protocols for bare texts too.
    stated = options.task and (options.task, kinds) != ("words", {"text"})
    return replace(options, task=kinds.pop()) if len(kinds) == 1 and not stated else options


def load_truth(
    gt: PathOrName,
    options: ReadOptions,
    lexicons: Mapping[str, Lexicon] | None = None,
    subset: Subset = WHOLE,
) -> Truth:
    options, known = _from_catalogue(gt, options)
    path = locate(gt)
    return truth_of(read_truth(path, options), with_lexicons(known, lexicons or {}), subset, path)


def load_scene(
    gt: PathOrName,
    pred: PathOrName,
    options: ReadOptions,
    min_score: float | None = None,
    lexicons: Mapping[str, Lexicon] | None = None,
    subset: Subset = WHOLE,
) -> Scene:
    options, known = _from_catalogue(gt, options)
    path = locate(gt)
    truth, predictions = read_pair(path, locate(pred), options)
    return truth_of(truth, with_lexicons(known, lexicons or {}), subset, path).scene(predictions, min_score)


def with_lexicons(known: Mapping[str, Given], given: Mapping[str, Given]) -> dict[str, Given]:
    """The user's lexicon of a kind replaces every edition of that kind in the catalogue."""
    return {key: each for key, each in known.items() if key.removesuffix(PAIRED) not in given} | dict(given)


def truth_of(
    shapes: Shapes, lexicons: Mapping[str, Lexicon], subset: Subset = WHOLE, origin: Any = None
) -> Truth:
    for kind in {key.removesuffix(PAIRED) for key in lexicons} - set(LEXICON_KINDS):
        raise InputError(f"There is no {kind!r} kind of lexicon. The kinds: {', '.join(LEXICON_KINDS)}.")
    beside = {
        kind + PAIRED: files[PAIRS]
        for kind, given in lexicons.items()
        if kind in LEXICON_KINDS
        and isinstance(given, str | os.PathLike)
        and (files := pair_files(Path(given)))
    }
    lexicons = {**beside, **lexicons}
    return Truth(
        shapes,
        {kind: cache(partial(_words, given, shapes.images)) for kind, given in lexicons.items()},
        subset.of(shapes, origin),
    )


def locate(source: PathOrName) -> Path:
    if os.path.exists(source):  # noqa: PTH110 (Path would take "" for the current folder)
        return Path(source)
    from harness.fetch import cache  # Only names need the catalogue, and loading it takes time.

    return cache.locate(source)


def _from_catalogue(gt: PathOrName, options: ReadOptions) -> tuple[ReadOptions, Mapping[str, Lexicon]]:
    """A catalogued ground truth brings its image set and its lexicons."""
    if os.path.lexists(gt):
        return options, {}
    from harness.fetch.cache import named_entry

    entry = named_entry(gt)
    if entry is None:
        return options, {}
    return replace(options, image_set=options.image_set or entry.image_set), entry.lexicons


def _words(given: Lexicon, images: list[str]) -> WordList:
    if isinstance(given, str | os.PathLike):
        return read_lexicon(locate(given), images)
    if not isinstance(given, Mapping):
        return list(given)
    lists = {str(image): list(words) for image, words in given.items()}
    if missing := [image for image in images if image not in lists]:
        raise InputError(f"The lexicon has no word list for {len(missing):,} images, such as {missing[0]!r}.")
    return {image: lists[image] for image in images}
