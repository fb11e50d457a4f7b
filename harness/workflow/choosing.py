"""The protocols of a job."""

from harness.overlap.scene import Scene
from harness.rules.presets import USUAL
from harness.rules.protocol import Protocol, protocol
from harness.workflow.orders import Orders


def columns(orders: Orders, scene: Scene) -> dict[str, Protocol]:
    """The leaderboard's protocols."""
    return {name: protocol(name) for name in orders["protocols"] or USUAL[scene.kind]}


def all_protocols(orders: Orders, scene: Scene) -> dict[str, Protocol]:
    """With those that only a claim names."""
    return columns(orders, scene) | {
        each["protocol"]: protocol(each["protocol"]) for each in orders["claims"]
    }
