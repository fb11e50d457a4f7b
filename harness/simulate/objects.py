"""Made-up streets as VOC's XML, and detectors with known faults as VOC's result files."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

IMAGES, WIDTH, HEIGHT = 200, 640, 480
SHAPES = {"bus": 1.7, "car": 1.5, "cat": 1.1, "dog": 1.2, "person": 0.45}
"""Each class's width over its height."""
LOOKALIKES = {"bus": "car", "car": "bus", "cat": "dog", "dog": "cat"}
SMALL = 45


@dataclass(frozen=True)
class Faults:
    shake: float = 0.045
    """How far a box's sides stray, as a share of its size. The others are chances per object."""
    miss: float = 0.06
    miss_small: float = 0
    duplicate: float = 0.03
    confuse: float = 0.02


MODELS = {
    "careful": Faults(miss=0.11),
    "loose": Faults(shake=0.095, miss=0.01, confuse=0.01),
    "duplicator": Faults(duplicate=0.55),
    "confuser": Faults(shake=0.035, confuse=0.22),
    "short-sighted": Faults(shake=0.022, miss_small=0.7),
}


class Thing(NamedTuple):
    label: str
    left: int
    top: int
    right: int
    bottom: int


def files() -> dict[str, str]:
    random = Random("streets")
    images = {f"{n:06}": [_thing(random) for _ in range(random.randint(2, 7))] for n in range(1, IMAGES + 1)}
    made = {f"gt/{image}.xml": _annotation(image, things, random) for image, things in images.items()}
    for name, faults in MODELS.items():
        random = Random(name)
        lines: dict[str, list[str]] = {label: [] for label in SHAPES}
        for image, things in images.items():
            for (label, *box), score in _detected(things, faults, random):
                lines[str(label)].append(f"{image} {score:.4f} {' '.join(map(str, box))}\n")
        made |= {f"{name}/comp4_det_test_{label}.txt": "".join(each) for label, each in lines.items()}
    return made


def _thing(random: Random) -> Thing:
    label = random.choice(list(SHAPES))
    size, stretch = 24 * 8 ** random.random(), (SHAPES[label] * random.uniform(0.85, 1.15)) ** 0.5
    width, height = round(size * stretch), round(size / stretch)
    left, top = random.randint(1, WIDTH - width), random.randint(1, HEIGHT - height)
    return Thing(label, left, top, left + width, top + height)


def _annotation(image: str, things: list[Thing], random: Random) -> str:
    objects = "".join(
        f"  <object><name>{label}</name><difficult>{int(random.random() < 0.06)}</difficult><bndbox>"
        f"<xmin>{left}</xmin><ymin>{top}</ymin><xmax>{right}</xmax><ymax>{bottom}</ymax></bndbox></object>\n"
        for label, left, top, right, bottom in things
    )
    size = f"<size><width>{WIDTH}</width><height>{HEIGHT}</height></size>"
    return f"<annotation>\n  <filename>{image}.jpg</filename>\n  {size}\n{objects}</annotation>\n"


def _detected(things: list[Thing], faults: Faults, random: Random) -> Iterator[tuple[Thing, float]]:
    for thing in things:
        is_small = (thing.right - thing.left) * (thing.bottom - thing.top) < SMALL**2
        if random.random() < faults.miss + is_small * faults.miss_small:
            continue
        if random.random() < faults.confuse:
            thing = thing._replace(label=LOOKALIKES.get(thing.label, thing.label))
        score = random.betavariate(5, 2)
        yield _shaken(thing, faults.shake, random), score
        while random.random() < faults.duplicate:
            yield _shaken(thing, faults.shake, random), (score := score * random.uniform(0.7, 1))
    for _ in range(random.randint(0, 3)):
        yield _thing(random), random.betavariate(2, 5)


def _shaken(thing: Thing, shake: float, random: Random) -> Thing:
    sizes = (thing.right - thing.left, thing.bottom - thing.top) * 2
    return Thing(
        thing.label, *(round(random.gauss(v, shake * size)) for v, size in zip(thing[1:], sizes, strict=True))
    )
