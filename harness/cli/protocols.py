"""Lists the presets. Given names, shows their rules side by side, with what each rule means."""

import argparse
import json
from dataclasses import fields
from itertools import groupby

from harness.present.terminal import table, wrapped
from harness.rules.presets import PRESETS
from harness.rules.protocol import Protocol, allowed_values, protocol, rule_values, spell

EXAMPLES = """examples:
  harness protocols
  harness protocols cleval cleval-2023"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", metavar="PROTOCOL", nargs="*", help="a preset or a variant")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    chosen = [protocol(name) for name in args.names or PRESETS]
    if args.json:
        records = {
            each.name: {
                "about": PRESETS[each.preset].about,
                "family": each.rules.family,
                "rules": rule_values(each.rules),
            }
            for each in chosen
        }
        print(json.dumps({"protocols": records}))
    elif args.names:
        families = groupby(
            sorted(chosen, key=lambda each: each.rules.family), key=lambda each: each.rules.family
        )
        print("\n\n".join(_explained(list(members)) for _, members in families))
    else:
        for each in chosen:
            rules = " ".join(f"{name}={spell(value)}" for name, value in rule_values(each.rules).items())
            print(f"{each.name:<19}{PRESETS[each.preset].about}\n{wrapped(' ' * 19 + rules, 19)}")
        print("\nChange a rule with --set RULE=VALUE. `harness protocols NAME` says what the rules mean.")


def _explained(family: list[Protocol]) -> str:
    rules = fields(family[0].rules)
    values = [[rule.name, *(spell(getattr(each.rules, rule.name)) for each in family)] for rule in rules]
    meanings = [
        wrapped(f"{rule.name}: {rule.metadata['meaning']} ({allowed_values(rule)})") for rule in rules
    ]
    return "\n".join([table(["rule", *(each.name for each in family)], values), "", *meanings])
