"""`harness.leaderboard` and `harness.report`."""

import copy
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harness.api.inputs import Inputs, Protocols, is_path
from harness.api.pages import check_page_paths, page, plots, save_plots, title_of
from harness.compare.columns import figure_names
from harness.compare.gate import gate
from harness.compare.leaderboard import Gate, with_columns
from harness.compare.leaderboard import Leaderboard as Board
from harness.compare.names import short_names
from harness.compare.ranked_models import RankedModels, rank_models
from harness.errors import InputError
from harness.files import write_whole
from harness.overlap.scene import Scene
from harness.present import leaderboard_files, standings
from harness.present.markup import html_table
from harness.summarise.result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

Columns = str | Iterable[str] | None
Place = str | os.PathLike[str]


class Runs:
    """Several dumps of one model, such as its seeds. A list of paths is taken for this too."""

    def __init__(self, *dumps: Any) -> None:
        self.dumps = dumps


@dataclass(frozen=True, repr=False)
class Leaderboard:
    """Each `columns` chooses the figures to show, such as `["AP", "AP50", "AP75"]` or `"P,R,F"`."""

    _ranked: RankedModels

    @property
    def models(self) -> list[str]:
        """Best first under the first protocol."""
        return list(self._ranked.board["models"])

    @property
    def results(self) -> dict[str, dict[str, Result]]:
        """By model, then protocol; of a model with several runs, the first."""
        return self._ranked.results

    @property
    def notices(self) -> list[str]:
        return list(self._ranked.board["notices"])

    def gate(self, baseline: str | None = None) -> Gate:
        """Whether any model is significantly worse than the baseline, which is the first given unless named."""
        return gate(self._ranked.board, next(iter(self._ranked.runs)) if baseline is None else baseline)

    def to_dict(self) -> Board:
        """As `harness compare --json` prints it."""
        return copy.deepcopy(self._ranked.board)

    def to_frame(self, columns: Columns = None) -> "DataFrame":
        return leaderboard_files.as_frame(self._board(columns))

    def to_markdown(self, columns: Columns = None) -> str:
        return leaderboard_files.as_markdown(self._board(columns))

    def to_latex(self, columns: Columns = None) -> str:
        return leaderboard_files.as_latex(self._board(columns))

    def to_csv(self, columns: Columns = None) -> str:
        return leaderboard_files.as_csv(self._board(columns))

    def plots(self) -> dict[str, "Figure"]:
        return plots(self._ranked)

    def save_plots(self, folder: Place) -> list[Path]:
        """Each as SVG and PDF."""
        return save_plots(self._ranked, Path(folder))

    def __repr__(self) -> str:
        return standings.leaderboard_text(self._ranked.board)

    def _repr_html_(self) -> str:
        board = self._ranked.board
        tables = standings.scores(board, marked=True), standings.intervals(board), *standings.slices(board)
        remarks = "\n".join([*(each["signature"] for each in board["results"].values()), *board["notices"]])
        return f"{''.join(map(html_table, tables))}<p>{escape(board['tests_cover'])}</p><pre>{escape(remarks)}</pre>"

    def _board(self, columns: Columns) -> Board:
        return with_columns(self._ranked.board, figure_names(columns))


@dataclass(frozen=True, repr=False)
class Report:
    html: str
    """The whole page, which needs no other file."""
    leaderboard: Leaderboard

    def save(self, path: Place) -> Path:
        check_page_paths(Path(path))
        write_whole(Path(path), self.html)
        return Path(path)

    def __repr__(self) -> str:
        return f"<Report of {len(self.html):,} characters; save(path) writes it>\n{self.leaderboard!r}"

    def _repr_html_(self) -> str:
        """From a blob, since a `srcdoc` page has no address of its own to keep its place in."""
        start = "this.onload = null; this.src = URL.createObjectURL(new Blob([this.dataset.page], {type: 'text/html'}))"
        return (
            f'<iframe title="Report" style="width:100%;height:720px;border:0" srcdoc="" onload="{start}" '
            f'data-page="{escape(self.html)}"></iframe>'
        )


def leaderboard(
    gt: Any,
    dumps: Mapping[str, Any],
    protocols: Protocols = None,
    *,
    columns: Columns = None,
    title: str | None = None,
    **settings: Any,
) -> Leaderboard:
    """Ranks dumps, given by name, with intervals and paired tests. The settings are those of `score`."""
    if not isinstance(dumps, Mapping) or not dumps:
        raise InputError('Give the dumps by name, such as {"baseline": "old.json", "ours": "new.json"}.')
    inputs = Inputs(gt, protocols, **settings)
    entries = {str(name): _entry(inputs, gt, name, dump) for name, dump in dumps.items()}
    scenes = [scene for entry in entries.values() for scene in entry.values()]
    title = title or (title_of(gt) if is_path(gt) else "Leaderboard")
    return Leaderboard(rank_models(title, entries, inputs.protocols(*scenes), figure_names(columns)))


def report(
    gt: Any,
    dumps: Mapping[str, Any] | Place,
    protocols: Protocols = None,
    output: Place | None = None,
    *,
    photos: Place | None = None,
    **settings: Any,
) -> Report:
    """One HTML page, from leaderboard to single box, which is written to `output` if that is given.

    The other arguments are those of `leaderboard`. One dump's path needs no name.
    """
    folder = None if photos is None else Path(photos)
    check_page_paths(None if output is None else Path(output), folder)
    named = {Path(dumps).name: dumps} if isinstance(dumps, str | os.PathLike) else dumps
    board = leaderboard(gt, named, protocols, **settings)
    made = Report(page(board._ranked, folder), board)
    if output is not None:
        made.save(output)
    return made


def _entry(inputs: Inputs, gt: Any, name: str, dump: Any) -> dict[str, Scene]:
    # Beside a list of cropped words, a list of texts is one dump.
    has_words = isinstance(gt, list | tuple) and any(isinstance(record, str) for record in gt)
    if isinstance(dump, list | tuple) and dump and all(map(is_path, dump)) and not has_words:
        dump = Runs(*dump)
    try:
        if not isinstance(dump, Runs):
            return {"": inputs.scene(dump)}
        names = [str(each) if is_path(each) else f"run {at}" for at, each in enumerate(dump.dumps, 1)]
        if not names or len(set(names)) < len(names):
            raise InputError("give each of its runs once, and one at least.")
        return dict(zip(short_names(names), map(inputs.scene, dump.dumps), strict=True))
    except InputError as error:
        hint = " If these are several runs, give them as harness.Runs(a, b, ...)." * _may_be_runs(dump)
        error.args = (f"{name}: {error}{hint}",)
        raise


def _may_be_runs(dump: Any) -> bool:
    """Whether it is a list of what look like whole dumps, and not of single images' records."""

    def is_dump(each: Any) -> bool:
        records = each.values() if isinstance(each, Mapping) else each if isinstance(each, list) else [None]
        return hasattr(each, "columns") or all(isinstance(record, Mapping | str) for record in records)

    return isinstance(dump, list | tuple) and len(dump) > 1 and all(map(is_dump, dump))
