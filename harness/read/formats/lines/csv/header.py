"""What the columns of a CSV table mean."""

import csv
import re
from shlex import quote
from typing import NamedTuple

from harness.errors import InputError
from harness.read.format import Files
from harness.read.options import Side
from harness.read.parsing.lines import is_number
from harness.read.wording import clipped, listed
from harness.shapes import Kind

ROLES = {
    "image": "image imageid imagename imagepath imagefile img imgid imgname imgpath filename file filepath path",
    "class": "classname labelname categoryname name class label category cls classid labelid categoryid classes labels "
    "classlabel",
    "text": "text transcription word words transcript",
    "score": "score confidence conf probability prob scores confidencescore confscore detectionscore",
    "difficult": "difficult ignore",
    "crowd": "iscrowd crowd isgroupof",
    "area": "area",
    "x1": "xmin x1 left minx xtl",
    "y1": "ymin y1 top miny ytl",
    "x2": "xmax x2 right maxx xbr",
    "y2": "ymax y2 bottom maxy ybr",
    **{f"{axis}{corner}": f"{axis}{corner}" for corner in (0, 3, 4) for axis in "xy"},
    "x": "x bboxx",
    "y": "y bboxy",
    "cx": "cx xc xcenter xcentre centerx centrex",
    "cy": "cy yc ycenter ycentre centery centrey",
    "w": "bboxwidth boxwidth bboxw w width",
    "h": "bboxheight boxheight bboxh h height",
    "image_w": "imagewidth imgwidth imgw",
    "image_h": "imageheight imgheight imgh",
}
"""Column names without case or punctuation. Where a table has two for one role, the earlier wins."""
LAYOUTS = (
    ("quad", "x1 y1 x2 y2 x3 y3 x4 y4"),
    ("quad", "x0 y0 x1 y1 x2 y2 x3 y3"),
    ("xyxy", "x1 y1 x2 y2"),
    ("xyxy", "x0 y0 x1 y1"),
    ("cxcywh", "cx cy w h"),
    ("xywh", "x1 y1 w h"),
    ("xywh", "x y w h"),
)
_ROLE_OF = {name: role for role, known in ROLES.items() for name in known.split()}
WHEREABOUTS = {
    "folder": "folder dir directory",
    "frame": "frame frameid frameidx framenumber page pagenum pageno pagenumber",
}
"""Columns that can part the rows of one name into several images."""
IGNORABLE = re.compile(
    r"|id|index|idx|row|unnamed\d*|(annotation|ann|object|box|track|instance)id|source|split|set|subset|pose|"
    r"depth|model|(is)?(occluded|truncated|depiction|inside)|xclick\w+|(image|img)?(url|size)"
).fullmatch
"""Columns that are known to hold no class."""
MARKS = {
    True: "gt groundtruth truth true target actual reference ref expected ytrue targets references",
    False: "prediction predicted pred hypothesis hyp output ocr detected det ypred preds predictions",
}
"""Alone, or before or after another name, these say whose a column is: the ground truth's or the predictions'."""


class Header(NamedTuple):
    delimiter: str
    titles: list[str]
    roles: dict[str, int]
    classes: list[int]
    """Every column that may hold the class, the likeliest first."""
    unknown: list[int]
    whereabouts: dict[str, int]
    """Those of `WHEREABOUTS`, and the `picture` that is named beside an image's id."""

    def is_table(self) -> bool:
        if "image" not in self.roles or any(is_number(title) for title in self.titles[1:]):
            return False
        return len(self.roles) >= 4 or "text" in self.roles or "class" in self.roles


def delimiter_of(line: str) -> str:
    return max(",;\t|", key=line.count) if re.search("[,;\t|]", line) else " "


def plain(title: str) -> str:
    """`bbox_xmin` and `box.x1` are `xmin` and `x1`."""
    name = re.sub(r"\(.*|[\W_]", "", title.casefold())
    return re.sub(
        r"^(?:b|bnd|bounding)?box(?=[xy](?:[0-4]|min|max|center)$|left$|top$|right$|bottom$)", "", name
    )


def parse_header(line: str, side: Side) -> Header:
    delimiter = delimiter_of(line)
    titles = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
    names = list(map(plain, titles))
    own, other = (_marked(names, MARKS[is_truth]) for is_truth in (side.is_truth, not side.is_truth))
    found = {
        role: [
            at
            for pool in (own, dict(enumerate(names)))
            for name in known.split()
            for at in pool
            if pool[at] == name
        ]
        for role, known in ROLES.items()
    }
    # A column that is only called `prediction` holds what the other side's column holds.
    bare = [at for at, name in own.items() if not name]
    theirs = {_ROLE_OF.get(name) for name in other.values()}
    boxed = any(found[role] for role in ("x1", "x0", "x", "cx"))
    of_classes = side.options.task == "objects" or bool(found["class"]) or "class" in theirs
    role = "class" if boxed and of_classes and not found["text"] and "text" not in theirs else "text"
    found[role][:0] = bare
    if not (found["text"] or found["class"]):  # One list of names and texts may serve as either side.
        found[role] = [at for at, name in other.items() if not name]
    if not (found["text"] or found["class"]):
        found["text"] = [at for at, name in other.items() if _ROLE_OF.get(name) == "text"]
    if not found["image"] and "name" in names and len(found["class"] + found["text"]) > 1:
        found["image"] = [names.index("name")]
        found["class"].remove(names.index("name"))
    if marked := [at for at in found["class"] if at in own]:
        found["class"] = marked
    stated = _stated(names, side)
    claimed = {at for columns in stated.values() for at in columns}
    found = {role: [at for at in columns if at not in claimed] for role, columns in found.items()} | stated
    found.pop("other", None)
    whereabouts = {
        role: at
        for role, known in WHEREABOUTS.items()
        for at, name in enumerate(names)
        if name in known.split() and at not in claimed
    }
    if len(found["image"]) > 1 and names[found["image"][0]] in ("imageid", "imgid"):
        whereabouts["picture"] = found["image"][1]
    taken = {*own, *other, *claimed, *whereabouts.values(), *(at for each in found.values() for at in each)}
    unknown = [at for at, name in enumerate(names) if at not in taken and not IGNORABLE(name)]
    roles = {role: columns[0] for role, columns in found.items() if columns}
    return Header(delimiter, titles, roles, found["class"], unknown, whereabouts)


def layout_of(header: Header, files: Files) -> tuple[Kind, str | None, list[str]]:
    """What the rows are, what their coordinates are, and the roles that hold those."""
    names, roles, place = list(map(plain, header.titles)), header.roles, files.place
    if twice := [names[column] for column in roles.values() if names.count(names[column]) > 1]:
        raise InputError(f"{place}: the header has the column {twice[0]} twice. Keep one.")
    if "x5" in names:
        raise InputError(f"{place}: a table holds boxes or quadrilaterals. Write polygons as ICDAR files.")
    for box, needed in LAYOUTS:
        if roles.keys() >= set(needed.split()):
            return _kind(header, box, files), box, needed.split()
    if roles.keys() <= {"image", "text", "class", "score"} and not re.search(
        "box|point|poly", " ".join(names)
    ):
        return "words", None, []
    raise InputError(
        f"{place}: the header ({clipped(header.delimiter.join(header.titles))}) names no box. Name its columns "
        "xmin,ymin,xmax,ymax, or x,y,width,height, or cx,cy,width,height."
    )


def _kind(header: Header, box: str, files: Files) -> Kind:
    has_class, has_text = "class" in header.roles, "text" in header.roles
    if has_text and (box == "quad" or not has_class):
        return "text"
    if has_class and box == "quad":
        if task := files.task:
            return "objects" if task == "objects" else "text"
        raise InputError(
            f"{files.place} has quadrilaterals and a class column. Pass --task objects if they are oriented "
            "boxes, or --task text if they are text."
        )
    if has_class and not has_text:
        return "text" if files.side.options.task == "text" and files.side.is_truth else "objects"
    task = files.task
    if not has_class and header.unknown and task != "text" and "class=" not in (files.side.columns or ""):
        title, flag = clipped(header.titles[header.unknown[0]].strip()), files.side.flag("columns")
        raise InputError(
            f"{files.place} has no class or text column, but has {title}. Say what that is with "
            f"{flag} {quote(f'class={title}')}, or {flag} {quote(f'text={title}')}, or {flag} class= if neither."
        )
    return "objects" if task == "objects" else "text"


def _marked(names: list[str], marks: str) -> dict[int, str]:
    """The columns that bear one of the marks, with what is left of their names."""
    return {
        at: rest
        for at, name in enumerate(names)
        for mark in marks.split()
        for rest in (name.removeprefix(mark), name.removesuffix(mark))
        if rest != name and name not in _ROLE_OF and (not rest or rest in _ROLE_OF)
    }


def _stated(names: list[str], side: Side) -> dict[str, list[int]]:
    """A column that is stated to be `other` has no role."""
    stated: dict[str, list[int]] = {}
    roles = _ROLE_OF | {"other": "other"}
    for item in side.columns.split(",") if side.columns else ():
        role, _, title = item.partition("=")
        if plain(role) not in roles or (title and plain(title) not in names):
            raise InputError(
                f"{side.flag('columns')} {clipped(item)} should be a usual name, such as class, text or score, then "
                f"= and one of the table's columns: {listed(names, 20)}."
            )
        stated.setdefault(roles[plain(role)], []).extend([names.index(plain(title))] if title else [])
    return stated
