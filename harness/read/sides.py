"""Reads one side: opens it, recognises its format, parses it and hands it to the join."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files
from harness.read.join import finish_truth, fit_predictions
from harness.read.join.images import known_files
from harness.read.join.sizes import is_roboflow_table, pictures_beside
from harness.read.options import ReadOptions, Side
from harness.read.recognise import EMPTY, Recognised, recognise
from harness.read.source import Source, open_source
from harness.shapes import Shapes

Input = Path | Source
"""A Source is content that is in memory already."""


def read_truth(given: Input, options: ReadOptions) -> Shapes:
    with _within_memory(given):
        found = recognise(_files(given, options.side(is_truth=True)))
        return finish_truth(_parse(found), found.files, found.format.name)


def read_predictions(given: Input, truth: Shapes, options: ReadOptions) -> Shapes:
    if (options.task, truth.kind) == ("words", "text"):  # Texts alone are compared, which asks for less.
        with suppress(InputError):
            return read_beside(given, lambda: truth, options)
    return read_beside(given, lambda: truth, replace(options, task=truth.kind))


def read_beside(given: Input, truth: Callable[[], Shapes], options: ReadOptions) -> Shapes:
    """Predictions, parsed as far as possible before the ground truth is asked for."""
    with _within_memory(given):
        found = recognise(_files(given, options.side(is_truth=False), truth))
        per_image = found.format.files == "per image"
        if per_image and options.ignore_unknown_images:  # Their files are never parsed.
            names, notices = known_files(found.files, truth())
            found = Recognised(found.format, replace(found.files, names=names), [*found.notices, *notices])
        try:
            dumps = _parse(found)
        except InputError:
            if per_image:  # A stray file is better called that than faulty.
                known_files(found.files, truth())
            raise
        return fit_predictions(dumps, truth(), found.files, found.format.name)


def files_behind(path: Path, options: ReadOptions) -> list[Path]:
    """The other files and folders that reading this ground truth depends on, as those that a data.yaml names."""
    with suppress(InputError):  # Reading it will say what is wrong.
        if path.suffix.lower() in (".yaml", ".yml") or options.gt_format:
            format, files, _ = recognise(_files(path, options.side(is_truth=True)))
            return list(map(Path, format.lists(files))) if format.lists else []
        if is_roboflow_table(path.name):
            return [path.parent]
        if path.is_dir():
            return list(filter(None, [pictures_beside(path)]))
    return []


def _files(given: Input, side: Side, truth: Callable[[], Shapes] | None = None) -> Files:
    source = open_source(given, side.encoding) if isinstance(given, Path) else given
    return Files(source, source.names, side, truth)


def _parse(found: Recognised) -> list[Dump]:
    read = (found.format if found.files.names else EMPTY).read(found.files)
    return [
        replace(dump, shapes=replace(dump.shapes, notices=(*found.notices, *dump.shapes.notices)))
        for dump in (read if isinstance(read, list) else [read])
    ]


@contextmanager
def _within_memory(given: Input) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        path = given if isinstance(given, Path) else given.path
        raise InputError(f"{path} does not fit in memory. Allow more, or score it in parts.") from None
