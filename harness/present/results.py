"""One dump's results, for the terminal."""

from itertools import groupby

from harness.match.figures import COLUMNS
from harness.present.terminal import percent, table, wrapped
from harness.summarise.result import Result


def results_text(results: dict[str, Result], *, per_image: bool, curves: bool) -> str:
    blocks = [_per_image(name, result) for name, result in results.items() if per_image]
    if classes := {name: result.ranking.per_class() for name, result in results.items() if result.ranking}:
        rows = [
            [label, *(percent(aps[label]) for aps in classes.values())]
            for label in next(iter(classes.values()))
        ]
        blocks.append(table(["class", *classes], rows))
    for kind, spell in ((int, "{:,}".format), (float | None, percent)):
        figures = {
            name: {key: spell(value) for key, value in result.metrics.items() if isinstance(value, kind)}
            for name, result in results.items()
        }
        blocks += _figure_tables(figures)
    if curves:
        blocks.append(_best_cutoffs(results))
    blocks.append("\n".join(wrapped(result.signature) for result in results.values()))
    return "\n\n".join(blocks)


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
    counts = zip(result.scene.images, result.image_counts.tolist(), strict=True)
    return table(
        [f"image ({name})", *COLUMNS], [[image, *(f"{value:g}" for value in row)] for image, row in counts]
    )


def _best_cutoffs(results: dict[str, Result]) -> str:
    figures = ["recall", "precision", "hmean"]
    best = {name: result.best_cutoff for name, result in results.items()}
    rows = [
        [name, repr(at["cutoff"]), *(percent(at[key]) for key in figures)] for name, at in best.items() if at
    ]
    thinned = [name for name, result in results.items() if result.curve.thinned]
    note = f"\nOnly some of the cut-offs were tried for {', '.join(thinned)}." if thinned else ""
    return (
        "Best score cut-off, tuned on the test set:\n" + table(["protocol", "cut-off", *figures], rows) + note
    )
