"""All that the page and the plots need of one dump, as plain JSON."""

import json
from collections.abc import Mapping
from typing import Any

from harness.compare.audit import Audit
from harness.overlap.scene import Scene
from harness.present.report.accounts import Account, audit_accounts, losses_account, packed_account
from harness.present.report.classes import Classes
from harness.present.report.curves import class_curves, protocol_curves
from harness.present.report.packing import MILLE, PackedColumns, thousandths
from harness.present.report.pictures import Pictures
from harness.present.report.reasons import Reasons
from harness.present.report.selection import Queue, Selection, image_counts
from harness.present.report.verdicts import Verdicts
from harness.summarise.confusion import Confusion
from harness.summarise.result import Result

PAGE_ROOM = 10_000_000
"""The bytes that the views of one page share. Tables, plots and photographs come on top."""
DUMP_ROOM = 700_000
"""A dump's bytes in the workflow's report. With a share of the page, a new model would rescore the others."""
MOST_CHARACTERS = 20
MOST_PHOTOS = 1000
NOT_FOR_THE_PAGE = ("curves", "class_curves", "confusion", "wanted_photos")

ModelView = dict[str, Any]


def plot_view(
    name: str,
    results: Mapping[str, Result],
    audits: Mapping[tuple[str, str], Audit],
    confusion: Confusion | None = None,
) -> ModelView:
    """What the plots need, which is no image. `confusion` spares working it out again."""
    results = {protocol: result for protocol, result in results.items() if result.value is not None}
    first = next(iter(results.values()), None)
    if first and first.ranking:
        confusion = confusion or first.confused(_starting_cutoff(first))
    return {
        "name": name,
        "audits": audit_accounts(audits),
        "curves": protocol_curves(results),
        "class_curves": first and class_curves(results),
        "confusion": first and confusion and confusion.to_dict(list(first.class_ap)),
    }


def model_view(
    name: str, results: Mapping[str, Result], audits: Mapping[tuple[str, str], Audit], room: int
) -> ModelView:
    """What goes into the page takes at most `room` bytes, unless the audits' figures alone take more."""
    results = {protocol: result for protocol, result in results.items() if result.value is not None}
    if not results:
        return plot_view(name, results, {}) | {"protocols": {}, "columns": {}}
    protocol, first = next(iter(results.items()))
    scene = first.scene
    accounts = audit_accounts(audits)
    cutoff = classes = None
    if first.ranking:
        accounts.append(losses_account(protocol, first))
        cutoff = _starting_cutoff(first)
        classes = Classes(protocol, first, cutoff, accounts[-1])

    counts = [image_counts(result, cutoff) for result in results.values()]
    evidence = [cause["images"] for account in accounts for cause in account["causes"]]
    confused = classes.examples if classes else scene.gt.image[:0]
    queue = Queue(list(results.values()), counts, cutoff, evidence, confused)
    allowance = queue.total if queue.total < 1.5 * room else 0.95 * room
    characters = _characters(results)
    reasons = None
    while True:
        kept = queue.within(allowance)
        if not (reasons and reasons.images[kept.images].all()):
            reasons = Reasons(scene, kept.images, (result.protocol.rules for result in results.values()))
        view = {
            "name": name,
            "cutoff": cutoff,
            "characters": characters,
            **_packed(results, accounts, classes, reasons, kept, room),
        }
        size = len(json.dumps(view))
        if size <= room or not len(kept.images):
            break
        allowance *= 0.97 * room / size

    shown, files = set(kept.images.tolist()), scene.gt.file_names or scene.images
    wanted = [index for index in queue.images.tolist() if index in shown][:MOST_PHOTOS]
    return (
        plot_view(name, results, {}, classes.confusion if classes else None)
        | view
        | {
            "wanted_photos": [[scene.images[index], files[index] or scene.images[index]] for index in wanted],
        }
    )


def _starting_cutoff(result: Result) -> float | None:
    best = result.best_cutoff if result.has_scores else None
    return float(thousandths(best["cutoff"])) / MILLE if best else None


def _packed(
    results: Mapping[str, Result],
    accounts: list[Account],
    classes: Classes | None,
    reasons: Reasons,
    kept: Selection,
    room: int,
) -> ModelView:
    scene, columns = next(iter(results.values())).scene, PackedColumns()
    pictures = Pictures(scene, kept, columns)
    verdicts = Verdicts(pictures, reasons)
    packed = [packed_account(account, pictures) for account in accounts]
    return {
        "kind": scene.kind,
        "images": {"kept": len(kept.images), "of": len(scene.images)},
        "floor": kept.floor,
        "shapes": pictures.shapes() | {"all": _all_images(scene, kept, columns, room)},
        "protocols": {name: verdicts.of(result) for name, result in results.items()},
        "audits": [account for account in packed if account["b"]],
        "losses": next((account for account in packed if not account["b"]), None),
        "classes": classes and classes.packed(pictures),
        "columns": columns.packed,
    }


def _characters(results: Mapping[str, Result]) -> dict[str, Any] | None:
    """The commonest confusions, under the first protocol that reads text."""
    protocol = next((name for name, result in results.items() if result.protocol.rules.reads_text), None)
    found = results[protocol].character_confusions[:MOST_CHARACTERS] if protocol else []
    return {"protocol": protocol, "confusions": found} if found else None


def _all_images(scene: Scene, kept: Selection, columns: PackedColumns, room: int) -> str | None:
    """Each image's id and file, if some are left out and the list is short enough. Find can then tell which."""
    if len(kept.images) == len(scene.images):
        return None
    trial = PackedColumns()
    key = trial.record({"names": scene.images, "files": scene.gt.file_names})
    if len(trial.packed[key]) > room / 8:
        return None
    columns.packed |= trial.packed
    return key
