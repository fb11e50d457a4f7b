"""One dump's results, for the terminal: the figures first, then what was asked for, then the signatures."""

from collections.abc import Iterator
from itertools import groupby

from harness.match.figures import COUNTED
from harness.present import breakdowns
from harness.present.terminal import percent, table, wrapped
from harness.summarise.result import Result

MOST_CLASSES_UNASKED = 30


def results_text(
    results: dict[str, Result],
    *,
    per_image: bool = False,
    curves: bool = False,
    per_class: bool = False,
    confusion: bool = False,
) -> str:
    blocks = []
    for kind, spell in ((float | None, percent), (int, "{:,}".format)):
        figures = {
            name: {key: spell(value) for key, value in result.metrics.items() if isinstance(value, kind)}
            for name, result in results.items()
        }
        blocks += _figure_tables(figures)
    if curves:
        blocks.append(_best_cutoffs(results))
    for name, result in results.items():
        asked = [
            *breakdowns.slices(name, result),
            *(breakdowns.per_class(name, result) if per_class else ()),
            *(breakdowns.confusion(name, result) if confusion else ()),
        ]
        blocks += [each.text() for each in asked]
    if not per_class:
        blocks += _class_ap(results)
    blocks += [_per_image(name, result) for name, result in results.items() if per_image]
    blocks.append("\n".join(wrapped(result.signature) for result in results.values()))
    return "\n\n".join(blocks)


def _class_ap(results: dict[str, Result]) -> Iterator[str]:
    classes = {name: result.class_ap for name, result in results.items() if result.ranking}
    labels = next(iter(classes.values()), {})
    if len(labels) > MOST_CLASSES_UNASKED:
        yield f"--per-class lists the {len(labels):,} classes."
    elif labels:
        rows = [[label, *(percent(ap[label]) for ap in classes.values())] for label in labels]
        yield table(["class", *classes], rows)


def _figure_tables(figures: dict[str, dict[str, str]]) -> list[str]:
    """Protocols whose figures begin alike share a table."""
    tables = []
    for _, group in groupby(
        (item for item in figures.items() if item[1]), key=lambda item: next(iter(item[1]))
    ):
        rows = dict(group)
        keys = list(dict.fromkeys(key for row in rows.values() for key in row))
        tables.append(
            table(
                ["protocol", *keys],
                [[name, *(row.get(key, "") for key in keys)] for name, row in rows.items()],
            )
        )
    return tables


def _per_image(name: str, result: Result) -> str:
    columns = {
        key: column.tolist() for key, column in result.figures.per_image().items() if key not in COUNTED
    }
    rows = zip(result.scene.images, *columns.values(), strict=True)
    return table([f"image ({name})", *columns], [[image, *map("{:g}".format, row)] for image, *row in rows])


def _best_cutoffs(results: dict[str, Result]) -> str:
    figures = {
        name: {"cut-off": repr(best.pop("cutoff"))} | {key: percent(value) for key, value in best.items()}
        for name, result in results.items()
        if (best := result.best_cutoff)
    }
    thinned = [name for name, result in results.items() if result.curve.thinned]
    note = f"\nOnly some of the cut-offs were tried for {', '.join(thinned)}." if thinned else ""
    return "Best score cut-off, tuned on the test set:\n" + "\n\n".join(_figure_tables(figures)) + note
