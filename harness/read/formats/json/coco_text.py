"""COCO-Text, and TextOCR, which took its form: images and annotations keyed by their ids."""

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.json_data import decode, json_bytes
from harness.read.splits import ALL

EXPECTED = '"imgs" and "anns", each keyed by ids'


def recognise(files: Files) -> Fit:
    return Fit.SURE if files.keys & {"imgs", "anns", "imgToAnns"} else Fit.NO


def read(files: Files) -> Dump:
    import msgspec

    from harness.read.parsing.coco_texts import Annotation, Image, read_annotations

    class DataSet(msgspec.Struct):
        imgs: dict[str, Image]
        anns: dict[str, Annotation]

    data_set = decode(json_bytes(files.source, files.names[0]), DataSet, files.place, EXPECTED)
    images, annotations = list(data_set.imgs.values()), list(data_set.anns.values())
    sets, wanted = sorted({image.set for image in images if image.set}), files.side.options.image_set
    if wanted in sets:
        others = {image.id for image in images if image.set != wanted}
        images = [image for image in images if image.set == wanted]
        annotations = [each for each in annotations if each.image_id not in others]
    elif wanted != ALL and (len(sets) > 1 or (wanted and files.side.is_truth)):
        choices = " or ".join(f"--image-set {each}" for each in (*sets, ALL))
        raise InputError(f"{files.place} holds the image sets: {', '.join(sets) or 'none'}. Pass {choices}.")
    is_textocr = not any(each.legibility for each in annotations)
    return read_annotations(files, images, annotations, illegible="." if is_textocr else "")


FORMAT = Format("coco-text", "COCO-Text and TextOCR", ("text",), (".json",), recognise, read, has_sets=True)
