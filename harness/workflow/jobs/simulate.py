"""Writes the simulated ground truth and dumps under the results, where `harness score` can read them."""

from pathlib import Path

from harness.workflow.files import remove_others, write_text
from harness.workflow.orders import Orders
from harness.workflow.simulate import FOLDER, objects, text


def run(orders: Orders, record: Path) -> list[Path]:
    folder = Path(orders["results"], FOLDER)
    files = {f"text/{name}": content for name, content in text.files().items()}
    files |= {f"objects/{name}": content for name, content in objects.files().items()}
    written = [write_text(folder / name, content) for name, content in files.items()]
    remove_others(folder, ["text/*/*", "objects/*/*"], written)
    return written
