"""Published figures beside the measured ones."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from harness.compare.tuning import MARK
from harness.present.markup import markdown_table, markdown_text

Claims = Sequence[Mapping[str, Any]]


def tally(claims: Claims) -> str:
    verdicts = Counter(claim["verdict"] for claim in claims)
    return "; ".join(f"{verdict}: {count}" for verdict, count in verdicts.most_common())


def reproduction_markdown(claims: Claims) -> str:
    header = ["claim", "benchmark", "model", "protocol", "figures", "stated", "measured", "verdict"]
    rows = [
        [
            str(number),
            *(claim[key] for key in ("benchmark", "model")),
            claim["protocol"] + MARK * claim.get("tuned", False),
            *(" / ".join(each[key] for each in claim["figures"]) for key in ("name", "stated", "measured")),
            claim["verdict"],
        ]
        for number, claim in enumerate(claims, 1)
    ]
    sources = [
        f"{number}. {markdown_text(claim['source'].rstrip('.') + '. ' + claim['remark'])}"
        + (f" `{claim['signature']}`" if claim["signature"] else "")
        for number, claim in enumerate(claims, 1)
    ]
    blocks = [
        "# Reproduction",
        f"Each measured figure is rounded as the stated one was printed. Verdicts: {tally(claims)}.",
        markdown_table(header, rows, len(header)),
        "## Sources",
        "\n".join(sources),
    ]
    return "\n\n".join(blocks) + "\n"
