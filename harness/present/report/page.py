"""Fills the templates, and puts the styles, the scripts and the data into the one file."""

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, TypedDict
from urllib.parse import urlencode

from harness.compare.leaderboard import Leaderboard
from harness.present import standings
from harness.present.audits import signed
from harness.present.report.links import linked
from harness.present.report.photos import PHOTO_ROOM, embedded_photos
from harness.present.report.runs import run_names
from harness.present.report.view import NOT_FOR_THE_PAGE, ModelView
from harness.present.terminal import percent
from harness.summarise.bootstrap import DRAWS
from harness.summarise.intervals import NO_INTERVAL
from harness.version import __version__

STYLES = ("page", "tables", "viewer", "canvas", "classes", "print")
# The scripts between them use each other only once they are all there, so their order is free.
FIRST_SCRIPT, LAST_SCRIPT = "elements", "main"
FOLDERS = re.compile(r"""(?<![^\s'"(])(?:[A-Za-z]:)?[/\\](?:[^/\\:,\n]*[^/\\:,\s][/\\])+""")


class Section(TypedDict):
    board: Leaderboard
    models: Sequence[ModelView]
    photos: str | Path | None
    plots: Mapping[str, str]
    """SVG texts by name."""


def render_report(
    title: str,
    sections: Sequence[Section],
    reproduction: Sequence[Mapping[str, Any]] = (),
    perturbations: Sequence[Mapping[str, Any]] = (),
) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.filters.update(
        percent=percent, signed=signed, inline_svg=_inline_svg, without_folders=without_folders, linked=linked
    )
    templates.globals.update(
        address=_address,
        standings=standings,
        measures_of=_measures,
        draws=DRAWS,
        no_interval=NO_INTERVAL,
        version=__version__,
    )

    keys = _keys([section["board"]["title"] for section in sections])
    photo_room = PHOTO_ROOM // max(sum(bool(section["photos"]) for section in sections), 1)
    script = _joined("scripts", _script_names(), "js")
    page = templates.get_template("page.html").render(
        title=title,
        sections=dict(zip(keys, sections, strict=True)),
        reproduction=reproduction,
        perturbations=perturbations,
        boards=[_board_data(key, section, photo_room) for key, section in zip(keys, sections, strict=True)],
        columns={
            key: text
            for section in sections
            for view in section["models"]
            for key, text in view["columns"].items()
        },
        style=_joined("styles", STYLES, "css"),
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    # A file name that is not UTF-8 leaves characters in a model's name that cannot be written.
    return page.encode(errors="replace").decode()


def without_folders(text: str) -> str:
    """Cuts absolute paths down to their last name: a page gets mailed, and folders name people and projects."""
    return FOLDERS.sub("…/", text)


def _board_data(key: str, section: Section, photo_room: int) -> dict[str, Any]:
    views = {view["name"]: view for view in section["models"] if view["protocols"]}
    ranked = [views[name] for name in section["board"]["models"] if name in views]
    folder = section["photos"]
    left_out = ("columns", *NOT_FOR_THE_PAGE)
    return {
        "key": key,
        "models": [
            {name: part for name, part in view.items() if name not in left_out}
            | {"runs": len(run_names(section["board"], view["name"]))}
            for view in ranked
        ],
        **(embedded_photos(Path(folder), ranked, photo_room) if folder else {"photos": [], "notices": []}),
    }


def _keys(titles: Sequence[str]) -> list[str]:
    """What the address calls each board: its title, numbered if it repeats."""
    return [title if titles.index(title) == at else f"{title} ({at + 1})" for at, title in enumerate(titles)]


def _address(**state: str) -> str:
    return f"#{urlencode(state, errors='replace')}"


def _script_names() -> list[str]:
    names = {
        Path(file.name).stem
        for file in (files(__package__) / "scripts").iterdir()
        if file.name.endswith(".js")
    }
    return [FIRST_SCRIPT, *sorted(names - {FIRST_SCRIPT, LAST_SCRIPT}), LAST_SCRIPT]


def _measures(section: Section) -> dict[str, str]:
    """Revisions of one scorer measure the same thing, so each of those also says which it is."""
    known = {name: each for view in section["models"] for name, each in view["protocols"].items()}
    told = {name: known[name] for name in section["board"]["results"] if name in known}
    uses = Counter(each["measures"] for each in told.values())
    return {
        name: each["measures"] + f" ({each['lineage']}.)" * (uses[each["measures"]] > 1)
        for name, each in told.items()
    }


def _joined(folder: str, names: Sequence[str], extension: str) -> str:
    return "\n".join(
        (files(__package__) / folder / f"{name}.{extension}").read_text("utf-8") for name in names
    )


def _inline_svg(svg: str) -> str:
    """Without the prolog, the style sheet and the groups' ids, which would clash with the page's and each other's."""
    svg = svg[max(svg.find("<svg"), 0) :]
    return re.sub(r'<style[^>]*>[^<]*</style>|(?<=<g) id="[^"<>]*"|(?<=>)\n *(?=<)', "", svg)
