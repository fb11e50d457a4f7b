"""PASCAL VOC annotations: one XML file per image."""

from collections.abc import Sequence

import numpy as np
from lxml import etree

from harness.errors import InputError
from harness.read import limits
from harness.read.dump import Columns, Dump
from harness.read.options import Side
from harness.read.source import Source
from harness.read.wording import clipped

CORNERS = ("xmin", "ymin", "xmax", "ymax")
FLAGS = {"": False, "0": False, "false": False, "unspecified": False, "1": True, "true": True}
BATCH = 1000


def read(source: Source, names: Sequence[str], side: Side) -> Dump:
    parser = etree.XMLParser(
        resolve_entities=False, remove_comments=True, remove_blank_text=True, encoding=source.encoding
    )
    columns = Columns("objects", str(source.path))
    sizes = np.full((len(names), 2), np.nan)
    for first in range(0, len(names), BATCH):
        rows = []
        for index, name in enumerate(names[first : first + BATCH], first):
            data = source.read(name)
            limits.refuse_past(limits.XML_BYTES, len(data), "bytes", source.place(name))
            try:
                root = etree.fromstring(data, parser)
            except etree.XMLSyntaxError as error:
                raise InputError(
                    f"{source.place(name)}, line {error.lineno}: broken XML ({clipped(error.msg)})."
                ) from None
            for item in root.iterchildren("object"):
                box = item.find("bndbox")
                rows.append(
                    (
                        index,
                        item.findtext("name"),
                        item.findtext("difficult", "0") == "1",
                        [float(box.findtext(c)) for c in CORNERS],
                    )
                )
        if rows:
            image, label, flag, boxes = zip(*rows)
            columns.add(
                np.array(image), np.array(boxes), label=columns.labels.of(label), ignore=np.array(flag)
            )
    return Dump(columns.table(names, sizes=sizes), "files")
