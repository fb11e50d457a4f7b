"""One made-up page of text, written in every OCR format. A scene is a list of lines, each a list of words."""

import io
import json
from html import escape
from typing import NamedTuple

import numpy as np

WIDTH, HEIGHT = 1024, 512


class Word(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    text: str
    score: float

    @property
    def points(self):
        left, top, right, bottom = self[:4]
        return [[left, top], [right, top], [right, bottom], [left, bottom]]

    @property
    def xy(self):
        return [value for point in self.points for value in point]

    @property
    def xywh(self):
        return [self.left, self.top, self.right - self.left, self.bottom - self.top]

    def vertices(self, x="x", y="y", width=1, height=1):
        return [{x: a / width, y: b / height} for a, b in self.points]


def scene(*lines):
    return [
        [
            Word(80 * k, 40 * row + 8, 80 * k + 64, 40 * row + 32, text, (k + 1) / 8)
            for k, text in enumerate(line)
        ]
        for row, line in enumerate(lines)
    ]


def whole(line):
    text, score = " ".join(word.text for word in line), sum(word.score for word in line) / len(line)
    return Word(line[0].left, line[0].top, line[-1].right, line[0].bottom, text, score)


def words(lines):
    return [word for line in lines for word in line]


def joined(values, separator=","):
    return separator.join(map(str, values))


def icdar(pieces):
    return "".join(f"{joined(each.xy)},{each.text}\n" for each in pieces)


def tesseract(*pages):
    rows = ["level page_num block_num par_num line_num word_num left top width height conf text".split()]  # noqa: SIM905
    for page, lines in enumerate(pages, 1):
        rows.append([1, page, 0, 0, 0, 0, 0, 0, WIDTH, HEIGHT, -1, ""])
        for row, line in enumerate(lines, 1):
            rows.append([4, page, 1, 1, row, 0, *whole(line).xywh, -1, ""])
            rows += [[5, page, 1, 1, row, k, *w.xywh, 100 * w.score, w.text] for k, w in enumerate(line, 1)]
    return "".join(joined(row, "\t") + "\n" for row in rows)


def hocr(lines, picture="a.png"):
    def span(kind, word, inner):
        return f"<span class='{kind}' title='bbox {joined(word[:4], ' ')}; x_wconf {100 * word.score}'>{inner}</span>"

    body = "".join(
        span(
            "ocr_line", whole(line), " ".join(span("ocrx_word", w, f"<b>{escape(w.text)}</b>") for w in line)
        )
        for line in lines
    )
    title = f'image "{picture}"; bbox 0 0 {WIDTH} {HEIGHT}'
    return f"<html><body><div class='ocr_page' title='{title}'>{body}</div></body></html>"


def alto(lines, unit="pixel", scale=1):
    def at(word):
        return 'HPOS="{}" VPOS="{}" WIDTH="{}" HEIGHT="{}"'.format(*(scale * value for value in word.xywh))

    body = "".join(
        f"<TextLine {at(whole(line))}>"
        + "<SP/>".join(f'<String {at(w)} WC="{w.score}" CONTENT="{escape(w.text)}"/>' for w in line)
        + "</TextLine>"
        for line in lines
    )
    return (
        f'<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Description><MeasurementUnit>{unit}'
        f'</MeasurementUnit></Description><Layout><Page WIDTH="{scale * WIDTH}" HEIGHT="{scale * HEIGHT}">'
        f"<TextBlock>{body}</TextBlock></Page></Layout></alto>"
    )


def page_xml(lines):
    """Its regions stand in reverse, and so do each shape's two readings."""

    def shape(tag, word, inner=""):
        return (
            f'<{tag}><Coords points="{joined(map(joined, word.points), " ")}"/>{inner}'
            '<TextEquiv index="2"><Unicode>wrong</Unicode></TextEquiv>'
            f'<TextEquiv index="1" conf="{word.score}"><Unicode>{escape(word.text)}</Unicode></TextEquiv></{tag}>'
        )

    order = regions = ""
    for k, line in reversed(list(enumerate(lines))):
        order += f'<RegionRefIndexed index="{k}" regionRef="r{k}"/>'
        inner = shape("TextLine", whole(line), "".join(shape("Word", word) for word in line))
        regions += f'<TextRegion id="r{k}">{inner}</TextRegion>'
    return (
        '<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">'
        f'<Page imageFilename="a.png" imageWidth="{WIDTH}" imageHeight="{HEIGHT}">'
        f"<ReadingOrder><OrderedGroup>{order}</OrderedGroup></ReadingOrder>{regions}</Page></PcGts>"
    )


def doctr(lines):
    def word(each):
        corners = [[x / WIDTH, y / HEIGHT] for x, y in each.points[::2]]
        return {"value": each.text, "confidence": each.score, "geometry": corners}

    found = [{"geometry": word(whole(line))["geometry"], "words": list(map(word, line))} for line in lines]
    return {"pages": [{"page_idx": 0, "dimensions": [HEIGHT, WIDTH], "blocks": [{"lines": found}]}]}


def textract(lines):
    def block(kind, each):
        geometry = {"Polygon": each.vertices("X", "Y", WIDTH, HEIGHT)}
        return {"BlockType": kind, "Id": kind + joined(each[:2]), "Text": each.text} | {
            "Confidence": 100 * each.score,
            "Geometry": geometry,
        }

    children = [[{"Type": "CHILD", "Ids": [block("WORD", w)["Id"] for w in line]}] for line in lines]
    found = [
        block("LINE", whole(line)) | {"Relationships": own} for line, own in zip(lines, children, strict=True)
    ]
    return {"Blocks": [{"BlockType": "PAGE"}, *found, *(block("WORD", w) for w in words(lines))]}


def google_vision(lines):
    def word(each, after):
        symbols = [{"text": character} for character in each.text]
        symbols[-1]["property"] = {"detectedBreak": {"type": after}}
        vertices = [{key: value for key, value in point.items() if value} for point in each.vertices()]
        return {"boundingBox": {"vertices": vertices}, "symbols": symbols, "confidence": each.score}

    found = [word(w, "EOL_SURE_SPACE" if w is line[-1] else "SPACE") for line in lines for w in line]
    page = {"width": WIDTH, "height": HEIGHT, "blocks": [{"paragraphs": [{"words": found}]}]}
    return {"responses": [{"fullTextAnnotation": {"pages": [page]}}]}


def azure_read(lines):
    def element(each):
        return {"boundingBox": each.xy, "text": each.text, "confidence": each.score}

    found = [element(whole(line)) | {"words": list(map(element, line))} for line in lines]
    return {"analyzeResult": {"readResults": [{"page": 1, "unit": "pixel", "lines": found}]}}


def azure_image(lines):
    def element(each):
        return {"boundingPolygon": each.vertices(), "text": each.text, "confidence": each.score}

    found = [element(whole(line)) | {"words": list(map(element, line))} for line in lines]
    return {"metadata": {"width": WIDTH, "height": HEIGHT}, "readResult": {"blocks": [{"lines": found}]}}


def azure_document(lines):
    def element(each):
        span = {"offset": WIDTH * each.top + each.left, "length": each.right - each.left}
        return {"polygon": [value / 128 for value in each.xy], "content": each.text, "span": span}

    page = {"page_number": 1, "width": WIDTH / 128, "height": HEIGHT / 128, "unit": "inch"}
    page["words"] = [element(w) | {"confidence": w.score} for w in words(lines)]
    page["lines"] = [element(each) | {"spans": [element(each)["span"]]} for each in map(whole, lines)]
    return {"model_id": "prebuilt-read", "pages": [page]}


def paddleocr3(pieces):
    return {
        "input_path": "a.png",
        "page_index": None,
        "dt_polys": [[[0, 0]] * 4, *(each.points for each in pieces)],
        "rec_polys": [each.points for each in pieces],
        "rec_texts": [each.text for each in pieces],
        "rec_scores": [each.score for each in pieces],
    }


def funsd(lines):
    def entity(each):
        return {"box": each[:4], "text": each.text}

    return {"form": [entity(whole(line)) | {"words": list(map(entity, line))} for line in lines]}


def hiertext(lines):
    def element(each):
        return {"vertices": each.points, "text": each.text, "legible": each.text != "###"}

    found = [element(whole(line)) | {"words": list(map(element, line))} for line in lines]
    return {"annotations": [{"image_id": "a", "paragraphs": [{"lines": found}]}]}


def totaltext(pieces):
    arrays = [np.array(each.points).T[:, None] for each in pieces]
    return "".join(
        f"x: {xs}, y: {str(ys).replace(' ', chr(10) + ' ', 1)}, ornt: [u'h'], "
        f"transcriptions: [u{each.text.replace('###', '#')!a}]\n"
        for each, (xs, ys) in zip(pieces, arrays, strict=True)
    )


def totaltext_mat(pieces):
    from scipy.io import savemat

    cells = np.empty((len(pieces), 6), object)
    for row, each in zip(cells, pieces, strict=True):
        row[:] = [
            "x:",
            np.int16(each.xy[::2]),
            "y:",
            np.int16(each.xy[1::2]),
            each.text.replace("###", "#"),
            "h",
        ]
    savemat(file := io.BytesIO(), {"polygt": cells})
    return file.getvalue()


def ctw1500_xml(pieces):
    boxes = (f"<box><label>\n{escape(w.text)}\n</label><segs>{joined(w.xy)}</segs></box>" for w in pieces)
    return f'<Annotataions><image file="a.jpg">{"".join(boxes)}</image></Annotataions>'


def coco(annotations):
    return {
        "images": [{"id": 5, "file_name": "a.png"}],
        "categories": [{"id": 1, "name": "text"}],
        "annotations": [{"image_id": 5, "category_id": 1} | each for each in annotations],
    }


def keyed(annotations):
    images = {"5": {"id": 5, "file_name": "a.png", "set": "val"}}
    return {"imgs": images, "anns": {str(k): {"image_id": 5} | each for k, each in enumerate(annotations)}}


def each_as(shape):
    return lambda pieces: list(map(shape, pieces))


def labelled(word, text, mark):
    return {text: "?" if word.text == "###" else word.text, mark: word.text == "###"}


TWO_LEVELS = {
    "tesseract-tsv": ("a.tsv", tesseract),
    "hocr": ("a.hocr", hocr),
    "alto": ("a.xml", alto),
    "alto in tenths of a millimetre": ("a.alto.xml", lambda lines: alto(lines, "mm10", 2)),
    "page": ("a.xml", page_xml),
    "doctr": ("a.json", doctr),
    "textract": ("a.json", textract),
    "google-vision": ("a.png.json", google_vision),
    "azure Read": ("a.json", azure_read),
    "azure Image Analysis": ("a.json", azure_image),
    "azure Document Intelligence": ("a.pdf.ocr.json", azure_document),
    "funsd": ("a.json", funsd),
    "hiertext": ("validation.jsonl", hiertext),
}
ENGINES = {
    "paddleocr3": ("a_res.json", paddleocr3),
    "paddleocr3 wrapped": ("a_res.json", lambda pieces: [{"res": paddleocr3(pieces)}]),
    "ocr-list": ("a.json", each_as(lambda w: [w.points, w.text, w.score])),
    "ocr-list of PaddleOCR 2": ("a.json", lambda pieces: [[[w.points, [w.text, w.score]] for w in pieces]]),
    "ocr-list of RapidOCR": ("a.json", each_as(lambda w: {"box": w.points, "txt": w.text, "score": w.score})),
    "ocr-list of EasyOCR": (
        "a.jsonl",
        lambda pieces: "\n".join(
            json.dumps({"boxes": w.points, "text": w.text, "confident": w.score}) for w in pieces
        ),
    ),
    "easyocr": (
        "a.txt",
        lambda pieces: "".join(
            f"{([list(row) for row in np.int32(w.points)], w.text, np.float64(w.score))}\n" for w in pieces
        ),
    ),
    "art": (
        "all.json",
        lambda pieces: {
            "res_a": [{"points": w.points, "transcription": w.text, "confidence": w.score} for w in pieces]
        },
    ),
    "coco-ocr": (
        "all.json",
        each_as(lambda w: {"image_id": "a", "bbox": w.xywh, "utf8_string": w.text, "score": w.score}),
    ),
}
DATA_SETS = {
    "totaltext": ("poly_gt_a.txt", totaltext),
    "totaltext-mat": ("poly_gt_a.mat", totaltext_mat),
    "ctw1500-xml": ("a.xml", ctw1500_xml),
    "art": (
        "all.json",
        lambda pieces: {
            "gt_a": [{"points": w.points} | labelled(w, "transcription", "illegibility") for w in pieces]
        },
    ),
    "rects": (
        "a.json",
        lambda pieces: {
            "chars": [],
            "lines": [{"points": w.xy} | labelled(w, "transcription", "ignore") for w in pieces],
        },
    ),
    "coco-ocr": (
        "all.json",
        lambda pieces: coco({"segmentation": [w.xy]} | labelled(w, "text", "iscrowd") for w in pieces),
    ),
    "coco-text": (
        "all.json",
        lambda pieces: keyed(
            {
                "mask": w.xy,
                "utf8_string": w.text.replace("###", "?"),
                "legibility": "il" * (w.text == "###") + "legible",
            }
            for w in pieces
        ),
    ),
    "coco-text as TextOCR": (
        "all.json",
        lambda pieces: keyed({"points": w.xy, "utf8_string": w.text.replace("###", ".")} for w in pieces),
    ),
    "hiertext": ("all.jsonl", lambda pieces: hiertext([pieces])),
    "mmocr-lines": (
        "all.jsonl",
        lambda pieces: {
            "file_name": "a.png",
            "annotations": [{"segmentation": [w.xy]} | labelled(w, "text", "iscrowd") for w in pieces],
        },
    ),
}


def written(folder, sample, content):
    name, write = sample
    data = write(content)
    return {f"{folder}/{name}": data if isinstance(data, str | bytes) else json.dumps(data, indent=1)}
