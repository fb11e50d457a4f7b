"""The same shapes give the same score in every format, however the file was saved."""

import random
import re

import pytest
import read_samples as samples
from read_samples import KINDS, each_format, read, rows_of, sides

import harness
from harness.errors import InputError
from harness.read import ReadOptions, read_pair

SIZES = {"image_sizes": f"{samples.WIDTH}x{samples.HEIGHT}"}
# By hand: cat 2/3, fire door 1 and hot_dog 0; three of four words; four of five crops.
SCORES = {
    "objects": ("voc12", "mAP", 5 / 9),
    "text": ("iou-crw", "hmean", 3 / 4),
    "words": ("crw", "crw", 4 / 5),
}
FORMATS = pytest.mark.parametrize(
    ("kind", "sample", "other"), [pytest.param(*rest, id=name) for name, *rest in each_format()]
)


def shapes_of(tables):
    return [sorted(rows_of(table)) for table in tables]


@pytest.mark.parametrize(
    ("kind", "gt", "pred"),
    [(kind, gt, pred) for kind, (truths, dumps) in KINDS.items() for gt in truths for pred in dumps],
)
def test_every_pair_of_formats_gives_the_same_score(kind, gt, pred, cli, tmp_path):
    paths = sides(tmp_path, KINDS[kind][0][gt] | KINDS[kind][1][pred])
    protocol, figure, expected = SCORES[kind]
    run = cli("score", *paths, "-p", protocol, "--json", "--image-sizes", SIZES["image_sizes"])
    assert run.json["results"][protocol]["metrics"][figure] == pytest.approx(expected)
    assert str(tmp_path) not in " ".join(run.json["notices"])


@FORMATS
def test_every_format_gives_the_same_table(kind, sample, other, tmp_path):
    expected = {
        "objects": [
            [(image, box, None, name) for image, name, *box in samples.OBJECTS],
            [(image, box, score, name) for image, name, score, *box in samples.DETECTIONS],
        ],
        "text": [[(image, xy, None, text) for image, xy, text in samples.WORDS], samples.READINGS],
        "words": [
            [(n[:-4], [], None, t) for n, t in rows] for rows in (samples.CROPS, samples.CROP_READINGS)
        ],
    }[kind]
    assert shapes_of(read(tmp_path, sample | other, **SIZES)) == list(map(sorted, expected))


RESAVES = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n \n"),
    "no last line end": str.rstrip,
}


@FORMATS
@pytest.mark.parametrize("change", RESAVES)
def test_saving_again_changes_nothing(kind, sample, other, change, tmp_path):
    changed = {name: RESAVES[change](text) for name, text in sample.items()}
    clean = read(tmp_path / "clean", sample | other, **SIZES)
    assert shapes_of(read(tmp_path / "changed", changed | other, **SIZES)) == shapes_of(clean)


@FORMATS
def test_suffixes_in_upper_case_and_zips_change_nothing(kind, sample, other, tmp_path):
    side = next(iter(sample))[:2].replace("pr", "pred")
    packed = {re.sub(r"\.\w+$", lambda found: found[0].upper(), name): text for name, text in sample.items()}
    clean = read(tmp_path / "clean", sample | other, **SIZES)
    assert shapes_of(read(tmp_path / "zip", {f"{side}.ZIP": packed} | other, **SIZES)) == shapes_of(clean)


@FORMATS
def test_another_encoding_is_an_error_until_it_is_stated(kind, sample, other, tmp_path):
    option = "gt_encoding" if next(iter(sample)).startswith("gt") else "pred_encoding"
    changed = {name: text.encode("utf-16") for name, text in sample.items()} | other
    if not any(name.endswith(".xml") for name in sample):  # XML states its own.
        with pytest.raises(InputError, match="encoding"):
            read(tmp_path / "changed", changed, **SIZES)
    clean = read(tmp_path / "clean", sample | other, **SIZES)
    assert shapes_of(read(tmp_path / "changed", changed, **SIZES, **{option: "utf-16"})) == shapes_of(clean)


def between_fields(separator):
    """Replaces the separators that stand beside a number, and so spares those inside names and texts."""
    return lambda text: re.sub(r"(?<!,7)(?<!\"7)((?<=\d)[ ,]|[ ,](?=\d))(?<!7,)", separator, text)


LINE_SAMPLES = {
    "object truth": (
        samples.OBJECT_TRUTHS["lines"],
        samples.OBJECT_DUMPS["lines"],
        "class xmin ymin xmax ymax",
    ),
    "objects": (
        samples.OBJECT_DUMPS["lines"],
        samples.OBJECT_TRUTHS["voc"],
        "Class Score Left Top Right Bottom",
    ),
    "per class": (samples.OBJECT_DUMPS["per class"], samples.OBJECT_TRUTHS["voc"], "id conf x1 y1 x2 y2"),
    "text truth": (samples.TEXT_TRUTHS["quads"], samples.TEXT_DUMPS["quads"], "x1,y1,x2,y2,x3,y3,x4,y4,text"),
    "text": (samples.TEXT_DUMPS["quads"], samples.TEXT_TRUTHS["quads"], "X1,Y1,X2,Y2,X3,Y3,X4,Y4,score,text"),
}


@pytest.mark.parametrize("name", LINE_SAMPLES)
@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " ", "   ", "header"])
def test_other_separators_and_a_header_change_nothing(name, separator, tmp_path):
    sample, other, header = LINE_SAMPLES[name]
    change = between_fields(separator) if separator != "header" else lambda text: f"{header}\n{text}"
    changed = read(tmp_path / "changed", {path: change(text) for path, text in sample.items()} | other)
    assert shapes_of(changed) == shapes_of(read(tmp_path / "clean", sample | other))
    assert ("header" in str(changed[0].notices + changed[1].notices)) == (separator == "header")


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: text.replace(",", "\t"),
        lambda text: text.replace(",", ", "),
        lambda text: "Run 7,,\n,,\n" + text + ",,,,,,\n",
        lambda text: text + text.partition("\n")[0],
        lambda text: re.sub(r"[^,\n]+", r'"\g<0>"', text),
        lambda text: text.upper().replace("A1", "a1").replace("B2", "b2"),
    ],
)
def test_a_table_as_spreadsheets_save_it(change, tmp_path):
    truth, table = samples.OBJECT_TRUTHS["voc"], samples.OBJECT_DUMPS["csv"]["pred.csv"]
    clean = read(tmp_path, truth | {"pred.csv": table})
    assert shapes_of(read(tmp_path, truth | {"pred.csv": change(table)})) == shapes_of(clean)


SPLINTERS = [b"", b",", b" ", b"\n", b"\t", b'"', b"\\", b"-", b".", b"e", b"nan", b"1e999", b"9" * 30, b"\0"]
SPLINTERS += [b"\xff", b"null", b"[", b"]", b"{", b"}", b"<", b"&x;", b"####", b";", b"difficult", b"0", b"/"]
SPLINTERS += [character.encode() for character in "\x0c\x1c\x85\xa0\u2028²٣İ"]


def mutated(data, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(data) + 1)
        copied = data[rng.randrange(len(data) + 1) :][:30]
        data = data[:at] + rng.choice([*SPLINTERS, copied]) + data[at + rng.choice([0, 1, 3, 20, 999]) :]
    return data


@FORMATS
def test_damaged_files_give_a_sound_table_or_a_clear_error(kind, sample, other, tmp_path):
    rng, paths, refused = random.Random(7), sides(tmp_path, sample | other), 0
    for _ in range(60):
        name = rng.choice(sorted(sample))
        (tmp_path / name).write_bytes(mutated(sample[name].encode(), rng))
        try:
            for table in read_pair(*paths, ReadOptions(ignore_unknown_images=rng.random() < 0.5, **SIZES)):
                assert len(rows_of(table)) == len(table)
                assert table.start[-1] == len(table.xy)
                assert (abs(table.xy) < 1e13).all()
        except InputError:
            refused += 1
        (tmp_path / name).write_bytes(sample[name].encode())
    assert refused


def test_real_boxes_score_the_same_in_every_format(public_file, tmp_path):
    folder = public_file("voc100-formats")
    truth = read_pair(folder / "gt-voc.zip", folder / "pred-xyxy.zip", ReadOptions())[0]
    rows = zip(truth.images, truth.sizes.tolist(), strict=True)
    (tmp_path / "sizes.csv").write_text(
        "name,width,height\n" + "".join(f"{i},{w},{h}\n" for i, (w, h) in rows)
    )
    (tmp_path / "voc.names").write_text("\n".join(truth.labels))
    # The two truths' scores are not compared, since YOLO labels cannot mark objects as difficult.
    options = {"image_sizes": str(tmp_path / "sizes.csv"), "pred_classes": str(tmp_path / "voc.names")}
    for gt in ("gt-voc.zip", "gt-yolo.zip"):
        pixels, relative = (
            harness.score(folder / gt, folder / pred, "voc12", **options).metrics["mAP"]
            for pred in ("pred-xyxy.zip", "pred-relative.zip")
        )
        assert pixels == pytest.approx(relative, abs=1e-9)
        assert pixels > 0.5
    labels = read_pair(folder / "gt-yolo.zip", folder / "pred-xyxy.zip", ReadOptions(**options))[0]
    for ours, theirs in zip(
        *(sorted((r[0], r[3], [round(v) for v in r[1]]) for r in rows_of(t)) for t in (truth, labels)),
        strict=True,
    ):
        assert ours == theirs


def test_widths_and_heights_in_real_files(public_file):
    gt, pred = public_file("padilla/gt.zip"), public_file("padilla/pred.zip")
    with pytest.raises(InputError, match="--gt-box xywh"):
        harness.score(gt, pred, "voc12")
    protocol = harness.protocol("voc12-devkit", iou=0.3)
    result = harness.score(gt, pred, protocol, gt_box="xywh", pred_box="xywh")
    assert result.metrics["mAP"] == pytest.approx(0.2457, abs=5e-5)
