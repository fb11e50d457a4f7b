"""CTW1500's XML, with a text for each outline."""

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.gathering import Gathering
from harness.read.parsing.xml_data import xml_root
from harness.read.parsing.xml_shapes import elements, numbers, reading


def recognise(files: Files) -> Fit:
    """The data set's own files misspell the root."""
    return Fit.SURE if files.root == "annotataions" or "<segs>" in files.ends else Fit.NO


def read(files: Files) -> Dump:
    found = Gathering("text", str(files.source.path))
    for name in files.names:
        images = elements(xml_root(files.source, name), "image", files.source.place(name))
        for image in images:
            found.image(image.get("file", name) if len(images) > 1 else name)
            for box in image.iter("box"):
                with reading(box, files.source.place(name), "a <box> with numbers in <segs>"):
                    xy = numbers(box.findtext("segs") or "")
                found.add(xy, box.findtext("label", "").strip())
    return Dump(found.table(), "files", "polygons, text", relative=False)


FORMAT = Format("ctw1500-xml", "CTW1500's XML", ("text",), (".xml",), recognise, read, "several")
