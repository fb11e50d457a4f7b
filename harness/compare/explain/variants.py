"""The variants that published numbers are known to come from: presets with a few usual departures."""

from collections.abc import Iterator
from itertools import combinations

from harness.errors import InputError
from harness.match.applicable import obstacle
from harness.overlap.scene import Scene
from harness.rules.protocol import Protocol, protocol, rule_values


def variants(scene: Scene, bases: list[Protocol], count: int) -> Iterator[Protocol]:
    """Each base with `count` departures, in every way. A rule that the user has set stays as it is."""
    for base in bases:
        values = rule_values(base.rules)
        open_to = [
            each
            for each in base.rules.departures(scene)
            if all(values[rule] != value and rule not in base.stated for rule, value in each.items())
        ]
        for chosen in combinations(open_to, count):
            changes = {rule: value for each in chosen for rule, value in each.items()}
            if len(changes) < sum(map(len, chosen)):
                continue
            try:
                variant = protocol(base, **changes)
            except InputError:  # The departures contradict a rule that the user has set.
                continue
            if not obstacle(scene, variant.rules):
                yield variant
