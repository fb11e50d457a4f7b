"""What a file would hold, given in memory. It is written out and read as that file, so that both score alike."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from harness.errors import InputError
from harness.read.memory.columns import to_numpy
from harness.read.source import Source, one_file

OWN_COLUMNS = {"boxes", "polygons", "texts", "masks"}


def as_document(data: Any, place: str) -> Source | None:
    """COCO's data sets, results, `COCO` and `LVIS` objects, and tables with a column for each coordinate."""
    indexed = hasattr(data, "getAnnIds") or hasattr(data, "get_ann_ids")
    content = getattr(data, "dataset", data) if indexed else data
    if isinstance(content, Mapping) and isinstance(content.get("annotations"), list) and "images" in content:
        return _json(content, place)
    first = content[0] if isinstance(content, list | tuple) and content else None
    if isinstance(first, Mapping) and not OWN_COLUMNS & first.keys():
        if "image_id" in first and first.keys() & {"bbox", "segmentation", "polys"}:
            return _json(content, place)
        if len(first) > 1 and not any(isinstance(value, list | tuple) for value in first.values()):
            titles = list(dict.fromkeys(key for row in content for key in row))
            return _table(titles, ([row.get(title) for title in titles] for row in content), place)
    if hasattr(content, "itertuples") and not OWN_COLUMNS & set(content.columns):
        frame: Any = content
        if set(frame.index.names) - {None, *frame.columns}:
            frame = frame.reset_index()
        frame = frame.astype(object).where(frame.notna(), None)
        if {"image_id", "bbox"} <= set(frame.columns):
            return _json(frame.to_dict("records"), place)
        return _table(list(frame.columns), frame.to_numpy(), place)
    return None


def _json(content: Any, place: str) -> Source:
    import msgspec

    def with_text_counts(record: Any) -> Any:
        """pycocotools keeps a mask's counts as bytes, which JSON would get as Base64."""
        mask = record.get("segmentation") if isinstance(record, Mapping) else None
        if isinstance(mask, Mapping) and isinstance(mask.get("counts"), bytes):
            return {**record, "segmentation": {**mask, "counts": mask["counts"].decode("ascii")}}
        return record

    if isinstance(content, Mapping):
        content = {**content, "annotations": list(map(with_text_counts, content["annotations"]))}
    else:
        content = list(map(with_text_counts, content))
    try:
        return one_file(Path(place), msgspec.json.encode(content, enc_hook=_plain))
    except (TypeError, ValueError) as error:
        raise InputError(f"{place}: this is not what COCO's JSON could hold ({error}).") from None


def _plain(value: Any) -> Any:
    array = to_numpy(value)
    if array.dtype == object:
        raise TypeError(f"it has a {type(value).__name__}")
    return array.tolist()


def _cell(value: Any) -> Any:
    """A frame made from one array holds its ids as floats too."""
    value = value.item() if hasattr(value, "item") else value
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _table(titles: list[Any], rows: Any, place: str) -> Source:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(titles)
    writer.writerows(map(_cell, row) for row in rows)
    return one_file(Path(place), text.getvalue().encode(errors="replace"))
