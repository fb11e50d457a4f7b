"""What is timed, and against what."""

from benchmarks.peers import Peers
from benchmarks.rows import against_peers, costs
from benchmarks.rows.row import Row


def all_tables(peers: Peers) -> dict[str, list[Row]]:
    return {
        "objects": against_peers.objects(peers),
        "in-memory": against_peers.in_memory(peers),
        "text": against_peers.text(peers),
        "features": [*costs.of_objects(), *costs.of_text()],
        "growth": costs.growth(),
        "large": costs.large(),
    }
