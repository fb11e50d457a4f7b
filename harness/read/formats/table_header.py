"""What the columns of a CSV table mean."""

import csv
import re

from harness.errors import InputError
from harness.read.wording import clipped
from harness.shapes import Kind

ROLES = {
    "image": "image imageid imagename imagepath imagefile img imgid imgname imgpath filename file filepath path",
    "class": "classname labelname categoryname class label name category cls classid labelid categoryid",
    "text": "text transcription word words prediction pred gt",
    "score": "score confidence conf probability prob",
    "difficult": "difficult ignore",
    "crowd": "iscrowd crowd",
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


def delimiter_of(header: str) -> str:
    return max(",;\t|", key=header.count) if re.search("[,;\t|]", header) else " "


def column_names(header: str) -> list[str]:
    cells = next(csv.reader([header[:10_000]], delimiter=delimiter_of(header), skipinitialspace=True), [])
    return [re.sub(r"\(.*|[\W_]", "", cell.casefold()) for cell in cells]


def column_roles(header: str) -> dict[str, int]:
    names = column_names(header)
    found = {role: [name for name in known.split() if name in names] for role, known in ROLES.items()}
    if not found["image"] and "name" in names and len(found["class"] + found["text"]) > 1:
        found["image"] = ["name"]
        found["class"].remove("name")
    return {role: names.index(options[0]) for role, options in found.items() if options}


def is_table_header(line: str) -> bool:
    roles = column_roles(line)
    if "image" not in roles or any(re.fullmatch(r"\d+", name) for name in column_names(line)[1:]):
        return False
    return len(roles) >= 4 or "text" in roles or "class" in roles


def layout_of(header: str, place: str) -> tuple[Kind, str | None, list[str]]:
    """What the rows are, what their coordinates are, and the roles that hold those."""
    names, roles = column_names(header), column_roles(header)
    if twice := [names[column] for column in roles.values() if names.count(names[column]) > 1]:
        raise InputError(f"{place}: the header has the column {twice[0]} twice. Keep one.")
    if "x5" in names:
        raise InputError(f"{place}: a table holds boxes or quadrilaterals. Write polygons as ICDAR files.")
    for box, needed in LAYOUTS:
        if roles.keys() >= set(needed.split()):
            is_text = "text" in roles or "class" not in roles or box == "quad"
            return "text" if is_text else "objects", box, needed.split()
    if roles.keys() <= {"image", "text", "class", "score"} and not re.search(
        "box|point|poly", header.lower()
    ):
        return "words", None, []
    raise InputError(
        f"{place}: the header ({clipped(header.strip())}) names no box. Name its columns "
        "xmin,ymin,xmax,ymax, or x,y,width,height, or cx,cy,width,height."
    )
