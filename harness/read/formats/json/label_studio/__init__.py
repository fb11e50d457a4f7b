"""Label Studio's JSON and JSON-MIN exports: annotations as ground truth, and predictions as predictions."""

from dataclasses import replace

from harness.errors import InputError
from harness.read.dump import LONE_CLASS, Dump
from harness.read.format import Files, Fit, Format
from harness.read.formats.json.label_studio.regions import figure_of, has_area, regions_of
from harness.read.formats.json.label_studio.tasks import Task, Version, one_version, picture_of, tasks_of
from harness.read.parsing.drawings import Drawings
from harness.read.parsing.figures import BOX
from harness.read.wording import clipped, listed

Size = tuple[float, float]
Chosen = tuple[str, Size | None, Version]


def recognise(files: Files) -> Fit:
    keys = files.keys
    exported = "result" in keys and ("from_name" in keys or keys >= {"data", "was_cancelled"})
    labelled = any(
        key in keys for key in ("rectanglelabels", "polygonlabels", "ellipselabels", "brushlabels")
    )
    return Fit.SURE if exported or labelled or keys >= {"original_width", "annotation_id"} else Fit.NO


def read(files: Files) -> Dump:
    tasks, found = tasks_of(files), Drawings(files)
    predicted = not files.side.is_truth and any(task.predictions for task in tasks)
    chosen = _chosen(tasks, predicted, files, found)
    results = [
        (size, result) for _, size, version in chosen for result in version.result if has_area(result.value)
    ]
    relative = any(size is None for size, _ in results)
    classless = not any(
        key.endswith("labels") or key == "choices" for _, result in results for key in result.value
    )
    for picture, size, version in chosen:
        found.image(picture, *size or (None, None))
        try:
            _add(found, version, None if relative else size, classless)
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            fault = f"it has no {error.args[0]}" if isinstance(error, KeyError) else clipped(str(error), 120)
            raise InputError(
                f"{files.place}, image {clipped(picture)}: a region cannot be read ({fault}). Mend it."
            ) from None
    dump = Dump(found.table(), "pictures", "predictions" if predicted else "annotations", relative)
    if predicted and len(models := sorted({version.author for *_, version in chosen})) > 1:
        dump = dump.noting(f"the images were predicted by different models ({listed(models)})")
    return replace(dump, numbering="none") if classless and results and not found.is_text else dump


def _chosen(tasks: list[Task], predicted: bool, files: Files, found: Drawings) -> list[Chosen]:
    """A task that nobody finished is not a picture without objects."""
    chosen, authors = [], set[str]()
    truth = files.truth if predicted else None
    known = (
        set(truth.file_names or ()) if truth and (truth.reading or {}).get("format") == FORMAT.name else None
    )
    for task in tasks:
        picture, annotations = picture_of(task, files.place), task.annotations + task.completions
        predictions = [each for each in task.predictions if isinstance(each, Version)]
        if predicted and len(predictions) < len(task.predictions):
            raise InputError(
                f"{files.place} has only the ids of its predictions. Export it with them in full."
            )
        versions = [each for each in (predictions if predicted else annotations) if not each.is_cancelled]
        authors.update(each.author for each in versions)
        if not predicted:
            found.count("left out {}", "cancelled annotation", len(annotations) - len(versions))
        elif known and picture not in known and all(each.is_cancelled for each in annotations):
            found.leave_out("task", " with no annotation to score against")
            continue
        version = one_version(versions, picture, files)
        found.count("left out {} of the same images", "other version", len(versions) - (version is not None))
        if version is not None:
            chosen.append((picture, _size([version, *annotations, *predictions]), version))
        elif not predicted:
            found.leave_out("task", " with no annotation to read")
    if (author := files.side.author) is not None and author not in authors:
        flag = files.side.flag("author")
        raise InputError(
            f"{files.place} has nothing by {clipped(author)}. {flag} may be: {listed(sorted(authors))}."
        )
    if files.side.is_truth and not chosen:
        raise InputError(f"{files.place} has no finished annotations. Give the ground truth first.")
    return chosen


def _size(versions: list[Version]) -> Size | None:
    sizes = ((each.original_width, each.original_height) for version in versions for each in version.result)
    return next(((width, height) for width, height in sizes if width and height), None)


def _add(found: Drawings, version: Version, size: Size | None, classless: bool) -> None:
    """Without a size, the boxes stay fractions."""
    drawn = [result for result in version.result if has_area(result.value)]
    if len({(result.to_name, result.item_index or 0) for result in drawn}) > 1:
        raise ValueError("the task's regions are on several pictures, and each needs a task of its own")
    for result in version.result:
        if not has_area(result.value):
            kind = "point" if "x" in result.value else "video track" if "sequence" in result.value else ""
            found.leave_out(kind or "result", "" if kind else " of other kinds, such as choices or relations")
    for region in regions_of(drawn):
        figure = figure_of(region.value, *size or (1, 1))
        if size is None and (figure is None or figure.noun != BOX):
            raise ValueError("only upright boxes can do without original_width and original_height")
        labels = (
            [region.text] if found.is_text else region.labels or region.choices or [LONE_CLASS] * classless
        )
        if not labels:
            found.leave_out("region", " with no label")
        elif len(labels) > 1:
            found.count("took {} with several labels as one object of each", "region")
        if region.score is None and version.score is not None and found.is_scored:
            found.count("gave the whole prediction's score to {} with none", "region")
        for label in dict.fromkeys(labels):
            found.add(figure, label, version.score if region.score is None else region.score)


FORMAT = Format(
    "label-studio",
    "Label Studio's JSON or JSON-MIN export",
    ("objects", "text"),
    (".json",),
    recognise,
    read,
    "several",
    options=("author",),
)
