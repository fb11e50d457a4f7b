"""Made-up pages of text."""

import random
import string
import zipfile
from pathlib import Path


def crowded_page(words: int, folder: Path) -> None:
    """One page of slanted words, a hundred to the line. A tenth are split in two and a tenth misread."""
    draw = random.Random(0)
    gt, pred = [], []

    def line(left: int, right: int, top: int, text: str) -> str:
        return f"{left},{top},{right},{top + 2},{right},{top + 22},{left},{top + 20},{text}\n"

    for index in range(words):
        text = "".join(draw.choices(string.ascii_lowercase, k=6))
        left, top, fate = index % 100 * 66, index // 100 * 24, draw.random()
        gt.append(line(left, left + 60, top, text))
        left, top = left + draw.randint(-8, 8), top + draw.randint(-4, 4)
        if fate < 0.1:
            pred += [line(left, left + 30, top, text[:3]), line(left + 30, left + 60, top, text[3:])]
        else:
            pred.append(line(left, left + 60, top, text[1:] if fate < 0.2 else text))
    for name, member, lines in (("gt.zip", "gt_img_1.txt", gt), ("pred.zip", "res_img_1.txt", pred)):
        with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(member, "".join(lines))


def plain_pages(pages: int, folder: Path) -> None:
    """A text file of 200 words for each page. One word in ten is misread, lost or run into the next."""
    draw = random.Random(0)
    vocabulary = ["".join(draw.choices(string.ascii_lowercase, k=draw.randint(2, 9))) for _ in range(20_000)]

    def read(word: str) -> str:
        return (
            f"{word} " if draw.random() < 0.9 else draw.choice([f"{word[1:]}e ", f"{word[:-1]} ", word, ""])
        )

    for side in ("gt", "pred"):
        (folder / side).mkdir()
    for page in range(pages):
        words = draw.choices(vocabulary, k=200)
        (folder / f"gt/page{page}.txt").write_text(" ".join(words) + "\n")
        (folder / f"pred/page{page}.txt").write_text("".join(map(read, words)).strip() + "\n")
