"""Audits, losses and explanations as text for the terminal or as Markdown, from their JSON."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from harness.present.terminal import percent, printable, table, wrapped
from harness.rules.protocol import spell

Record = Mapping[str, Any]
SHAPES_PER_IMAGE = 3
LISTED_CLASSES = 3
LONGEST_LABEL = 24
SIDES = {"gt": "truth", "pred": "prediction", "gt_b": "truth", "pred_b": "prediction"}
MARKUP = re.compile(r"[\\`*_\[\]<>|&#~$!@]|(?<=\w):(?=//)|(?<=www)\.")


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Outline:
    """A line, then lines at depth 1 or 2 below it."""

    title: str
    lines: Sequence[tuple[int, str]]


Block = str | Table | Outline


def audit_text(record: Record, *, markdown: bool = False) -> str:
    """`record` is an audit's `to_dict(describe=True)`, with or without "losses", or holds "losses" alone."""
    blocks = _audit(record) if "gap" in record else []
    return _rendered(blocks + (_losses(record["losses"]) if record.get("losses") else []), markdown)


def explanation_text(record: Record, *, markdown: bool = False) -> str:
    claim = ", ".join(f"{name} {printed}" for name, printed in record["claim"].items())
    tried = f"{_counted(record['tried'], 'variant')} tried"
    if record["tried"] > record["rule_sets"]:
        tried += f" ({_counted(record['rule_sets'], 'set')} of rules, and score cut-offs)"
    blocks: list[Block] = [f"Claim: {claim}.", *filter(None, [record["remark"]])]
    matches, count = record["matches"], record["match_count"]
    if matches:
        listed = f", of which the first {len(matches)} follow" if count > len(matches) else ""
        blocks.append(
            f"{count:,} of {tried} {'gives' if count == 1 else 'give'} this. Plainest first{listed}:"
        )
        blocks += [_variant(f"{place}. ", match) for place, match in enumerate(matches, 1)]
        if all(match["could_be_chance"] for match in matches):
            blocks.append("Chance could explain every match. More figures or more digits would settle it.")
    else:
        blocks += [f"No variant gives this, of {tried}.", _variant("The nearest is ", record["nearest"])]
    preset, shown = record["nearest_preset"], matches[0] if matches else record["nearest"]
    if preset and preset["signature"] != shown["signature"] and shown.get("could_be_chance", True):
        blocks.append(_variant("The nearest without departures is ", preset))
    return _rendered([*blocks, *([record["method"]] if matches else [])], markdown)


def _variant(lead: str, variant: Record) -> Outline:
    cut = "" if variant["min_score"] is None else f", scores from {variant['min_score']}"
    title = f"{lead}{variant['name']}{cut}"
    if "chance" in variant:
        share = f"{variant['chance']:.1%}" if variant["chance"] >= 0.001 else "below 0.1%"
        title += f" ({'could be chance:' if variant['could_be_chance'] else 'chance'} {share})"
    figures = ", ".join(f"{name} {each['rounded']}" for name, each in variant["figures"].items())
    lines = [
        figures if "chance" in variant else f"{figures}: {variant['verdict']}",
        f"{variant['protocol']}: {variant['lineage']}",
        variant.get("command"),
    ]
    return Outline(title, [(1, line) for line in filter(None, lines)])


def _audit(record: Record) -> list[Block]:
    extra = [name for name in ("recall", "precision") if f"{name}_gap" in record]
    causes = record["causes"]

    def ends(end: str) -> list[str]:
        name = f"{end.upper()}: {record.get(f'name_{end}') or record[end].split()[0]}"
        return [name, *(percent(record[f"{key}_{end}"]) for key in ("value", *extra)), "", ""]

    gap = [signed(record[key]) for key in ("gap", *(f"{name}_gap" for name in extra))]
    rows = [ends("a"), ends("b"), ["gap, B - A", *gap, "", ""], *(_row(cause, extra) for cause in causes)]
    blocks: list[Block] = [Table(["", record["headline"], *extra, "shapes", "images"], rows)]
    blocks += [_cause(cause) for cause in causes]
    if record["without_effect"]:
        blocks.append(f"Without effect here: {'; '.join(record['without_effect'])}.")
    return [
        *blocks,
        record["method"],
        Outline("Signatures", [(1, f"{end.upper()}: {record[end]}") for end in "ab"]),
    ]


def _losses(record: Record) -> list[Block]:
    causes = [cause for cause in record["causes"] if cause["shape_count"]]
    name = record["signature"].split()[0]
    lead = f"Under {name}, mAP at IoU {record['iou']} is {percent(record['value'])}."
    if not causes:
        return [f"{lead} The model makes no error."]
    errors = Table(["error", "gives back", "shapes", "images"], [_row(cause, []) for cause in causes])
    return [
        f"{lead} Where it loses:",
        errors,
        *(_cause(cause, alone=True) for cause in causes),
        record["method"],
    ]


def _row(cause: Record, extra: list[str]) -> list[str]:
    counts = (f"{cause[key]:,}" if cause[key] else "-" for key in ("shape_count", "image_count"))
    return [cause["name"], *(signed(cause[key]) for key in ("amount", *extra)), *counts]


def _cause(cause: Record, *, alone: bool = False) -> Outline:
    """`alone` says that there is one result, with no B beside it."""
    changes = cause.get("rules", {}).items()
    lines = [
        (1, f"rule {rule}: {spell(values['a'])} in A, {spell(values['b'])} in B") for rule, values in changes
    ]
    if classes := list(cause.get("classes", {}).items())[:LISTED_CLASSES]:
        lines.append((1, f"most of all in {', '.join(f'{name} {signed(part)}' for name, part in classes)}"))
    for image in cause["images"]:
        lines.append((1, f"{image['image']} {signed(image['amount'], 3)}"))
        shapes = image.get("shapes", [])
        shown = _first_of_each_side(shapes)
        lines += [(2, _shape(shape, alone)) for shape in shown]
        if len(shapes) > len(shown):
            lines.append((2, f"and {len(shapes) - len(shown):,} more"))
    return Outline(f"{cause['name']} {signed(cause['amount'])}: {cause['about']}", lines)


def _first_of_each_side(shapes: list[Record]) -> list[Record]:
    """Taken from the sides in turn, and kept in their order."""
    sides = [shape["side"] for shape in shapes]
    turns = sorted(range(len(shapes)), key=lambda index: index - sides.index(sides[index]))
    return [shapes[index] for index in sorted(turns[:SHAPES_PER_IMAGE])]


def _shape(shape: Record, alone: bool) -> str:
    words = [SIDES[shape["side"]]]
    if (label := shape["label"]) is not None:
        words.append(f'"{label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"}"')
    if shape["score"] is not None:
        words.append(f"scoring {shape['score']:.4g}")
    if shape["points"]:
        words.append("at {:g},{:g}".format(*shape["points"][:2]))
    fates = {end.upper(): _fate(shape[end]) for end in "ab" if end in shape}
    told = ", ".join(f"{fate} in {end}" for end, fate in fates.items())
    if alone:
        told = fates["A"]
    elif fates.get("A") == fates.get("B"):
        told = f"{fates['A']} in both"
    return f"{' '.join(words)}: {told}"


def _fate(entry: Record) -> str:
    plain = entry["weight"] in (0, 1) and entry["credit"] in (0, 1)
    return entry["outcome"] + ("" if plain else f" ({round(entry['credit'], 2):g} of {entry['weight']:g})")


def signed(fraction: float, decimals: int = 2) -> str:
    """In points. What rounds to nothing has no sign."""
    points = round(100 * fraction, decimals)
    return f"{points:+.{decimals}f}" if points else f"{0:.{decimals}f}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _rendered(blocks: Sequence[Block], markdown: bool) -> str:
    return "\n\n".join(map(_markdown if markdown else _plain, blocks))


def _plain(block: Block) -> str:
    if isinstance(block, Table):
        return table(block.header, block.rows)
    if isinstance(block, str):
        return wrapped(block, indent=0)
    # A command stays on one line, so that it can be pasted.
    lines = [
        f"  {printable(line)}" if line.startswith("harness ") else wrapped("  " * depth + line, 2 * depth + 4)
        for depth, line in block.lines
    ]
    return "\n".join([wrapped(block.title, indent=4), *lines])


def _markdown(block: Block) -> str:
    if isinstance(block, Table):
        rule = [":--", *["--:"] * (len(block.header) - 1)]
        rows = [map(_escaped, block.header), rule, *(map(_escaped, row) for row in block.rows)]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if isinstance(block, str):
        return _escaped(block)
    lines = [f"{'  ' * (depth - 1)}- {_escaped(line)}" for depth, line in block.lines]
    return "\n".join([f"**{_escaped(block.title)}**", *([""] if lines else []), *lines])


def _escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
