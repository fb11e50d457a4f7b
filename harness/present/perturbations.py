"""How each protocol answers to known damage, as tables."""

from collections.abc import Mapping
from typing import Any

from harness.present.markup import markdown_table, markdown_text
from harness.present.tables import Table
from harness.present.terminal import percent
from harness.rules.protocol import protocol


def headlines(experiment: Mapping[str, Any]) -> str:
    """The names of the figures that its protocols give."""
    rules = [protocol(name).rules for name in experiment["protocols"]]
    return " or ".join(
        dict.fromkeys(each.headline + ", lower is better" * each.lower_is_better for each in rules)
    )


def responses(experiment: Mapping[str, Any]) -> Table:
    """Every perturbation starts from the intact ground truth, which gets one row."""
    protocols, perturbations = experiment["protocols"], experiment["perturbations"]
    places = [("none", perturbations[0], 0)] + [
        (f"{each['name']} {level}", each, index)
        for each in perturbations
        for index, level in enumerate(each["levels"])
        if index
    ]
    rows = [
        [label, *(percent(each["values"][name][index]) for name in protocols)]
        for label, each, index in places
    ]
    return Table(f"{headlines(experiment)} in percent", ["damage", *protocols], rows)


def perturbations_markdown(experiment: Mapping[str, Any]) -> str:
    table = responses(experiment)
    blocks = [
        f"# {markdown_text(experiment['title'])}: perturbations",
        markdown_text(experiment["about"]),
        "\n".join(
            f"- {each['name']}: {markdown_text(each['about'])}." for each in experiment["perturbations"]
        ),
        f"{table.caption}.",
        markdown_table(*table[1:]),
        "## Signatures",
        "\n".join(f"- `{signature}`" for signature in experiment["signatures"]),
    ]
    return "\n\n".join(blocks) + "\n"
