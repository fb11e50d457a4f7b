"""Made-up signs, and text spotters with known faults, as ICDAR's files."""

import math
from dataclasses import dataclass, replace
from random import Random

IMAGES, WIDTH, HEIGHT = 120, 1280, 720
WORDS = (  # noqa: SIM905
    "OPEN EXIT SALE CAFE BANK TAXI STOP PARK FRESH BREAD HOTEL NORTH BOOKS PIZZA MARKET BAKERY STREET "
    "MUSEUM GARDEN COFFEE STATION LIBRARY HARBOUR THEATRE TICKETS PHARMACY ENTRANCE PLATFORM HARDWARE "
    "RESTAURANT DEPARTURES INFORMATION"
).split()
LETTERS = "ABCDEFGHIKLMNOPRSTUVWY"


@dataclass(frozen=True)
class Faults:
    """How often each happens to a word."""

    miss: float = 0.03
    false_alarm: float = 0.03
    split: float = 0
    merge: float = 0
    clip: float = 0
    misread: float = 0.04


MODELS = {
    "careful": Faults(miss=0.08, false_alarm=0.05),
    "splitter": Faults(split=0.55),
    "merger": Faults(merge=0.3, miss=0.05),
    "clipper": Faults(clip=0.6, miss=0.02, false_alarm=0.02),
    "misreader": Faults(miss=0.12, false_alarm=0.07, misread=0.35),
}


@dataclass(frozen=True)
class Word:
    """A stretch of a line that starts at (x, y)."""

    x: float
    y: float
    angle: float
    height: float
    start: float
    end: float
    text: str

    def letters(self, first: int, last: int) -> "Word":
        step = (self.end - self.start) / len(self.text)
        start, end = self.start + first * step, self.start + last * step
        return replace(self, start=start, end=end, text=self.text[first:last])

    def row(self, random: Random, shake: float) -> str:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        corners = [(self.start, 0), (self.end, 0), (self.end, self.height), (self.start, self.height)]
        points = [v for u, w in corners for v in (self.x + u * cos - w * sin, self.y + u * sin + w * cos)]
        shaken = [round(value + random.uniform(-shake, shake) * self.height) for value in points]
        return ",".join([*map(str, shaken), self.text]) + "\n"


def files() -> dict[str, str]:
    random = Random("signs")
    images = [_image(random) for _ in range(IMAGES)]
    made = {
        f"gt/gt_img_{number}.txt": "".join(word.row(random, 0) for line in lines for word in line)
        for number, lines in enumerate(images, 1)
    }
    for name, faults in MODELS.items():
        random = Random(name)
        for number, lines in enumerate(images, 1):
            found = [word for line in lines for word in _spotted(line, faults, random)]
            made[f"{name}/res_img_{number}.txt"] = "".join(word.row(random, 0.05) for word in found)
    return made


def _image(random: Random) -> list[list[Word]]:
    angle, lines = random.uniform(-0.07, 0.07), []
    for band in sorted(random.sample(range(5), random.randint(3, 5))):
        x, height, start, line = random.uniform(50, 330), random.uniform(32, 54), 0.0, []
        for text in random.sample(WORDS, random.randint(2, 4)):
            end = start + 0.66 * height * len(text)
            if x + end < WIDTH - 40:
                shown = "###" if random.random() < 0.06 else text
                line.append(Word(x, 80 + band * 118, angle, height, start, end, shown))
                start = end + 0.45 * height
        lines.append(line)
    return lines


def _spotted(line: list[Word], faults: Faults, random: Random) -> list[Word]:
    found: list[Word] = []
    previous = None
    for word in line:
        if random.random() < faults.false_alarm:
            ghost = replace(word, y=word.y + word.height + 16, height=26, end=word.start + 55)
            found.append(replace(ghost, text="".join(random.choices(LETTERS, k=3))))
            previous = None
        if word.text == "###" or random.random() < faults.miss:
            previous = None
            continue
        size = len(word.text)
        if random.random() < faults.misread:
            at = random.randrange(size)
            wrong = random.choice(LETTERS.replace(word.text[at], ""))
            word = replace(word, text=word.text[:at] + wrong + word.text[at + 1 :])
        if previous and random.random() < faults.merge:
            found[-1] = replace(found[-1], end=word.end, text=found[-1].text + word.text)
        elif size > 5 and random.random() < faults.split:
            cut = random.randint(2, size - 2)
            found += [word.letters(0, cut), word.letters(cut, size)]
        elif random.random() < faults.clip:
            found.append(word.letters(0, round(size * random.uniform(0.66, 0.8))))
        else:
            found.append(word)
        previous = word
    return found
