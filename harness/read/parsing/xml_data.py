"""XML as a tree, with faults put in a user's words. Entities are never expanded."""

from functools import cache
from typing import Any

from lxml import etree

from harness.errors import InputError
from harness.read import limits
from harness.read.source import Source
from harness.read.wording import clipped

Element = Any


def xml_root(source: Source, name: str, limit: int = limits.RECORD_BYTES) -> Element:
    data = source.text(name).encode(errors="replace") if source.encoding else source.read(name)
    if len(data) > limit:
        limits.refuse_past(limit, len(data), "bytes", source.place(name))
    try:
        root = etree.fromstring(
            data.lstrip() if b"<?xml" in data[:99] else data, _parser(bool(source.encoding))
        )
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{source.place(name)}, line {error.lineno}: broken XML ({clipped(str(error.msg))}). "
            "Mend it or export it again, in the UTF-8 encoding and without entities."
        ) from None
    if b"&" in data and next(root.iter(etree.Entity), None) is not None:
        raise InputError(f"{source.place(name)}: XML entities are never expanded. Write their text out.")
    return root


@cache
def _parser(recoded: bool) -> Any:
    return etree.XMLParser(
        resolve_entities=False,
        remove_blank_text=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
        encoding="utf-8" if recoded else None,
    )
