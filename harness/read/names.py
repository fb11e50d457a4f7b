"""From file names to image ids."""

import re
import unicodedata

PICTURES = (
    ".jpg",
    ".jpeg",
    ".png",
    ".bmp",
    ".gif",
    ".tif",
    ".tiff",
    ".webp",
    ".avif",
    ".jp2",
    ".mpo",
    ".heic",
)
_prefix = re.compile("(?i)(?:gt|res|poly_gt)_(?=.)").match
is_open_images_id = re.compile(r"/[mg]/\w+").fullmatch
_upload_mark = re.compile("[0-9a-f]{8}-(?=.)").match


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def picture_id(path: str) -> str:
    """`test/img_7.jpg` is `img_7`. Other dots belong to the id."""
    name = base_name(path.replace("\\", "/"))
    return name.rpartition(".")[0] if name.lower().endswith(PICTURES) else name


def stem(path: str) -> str:
    name = base_name(path)
    name = name.rpartition(".")[0] or name
    return picture_id(name) if "." in name else name


def without_prefix(name: str) -> str:
    return name[prefix.end() :] if (prefix := _prefix(name)) else name


def without_upload_mark(name: str) -> str:
    """Label Studio puts eight hexadecimal digits before the name of each uploaded file."""
    return name[mark.end() :] if (mark := _upload_mark(name)) else name


def image_id(path: str) -> str:
    """`run/res_img_7.txt` is `img_7`."""
    return without_prefix(stem(path))


def loosely(image: str) -> str:
    """What is left of an id without its case, punctuation and padding: equal for near misses."""
    return "".join(
        part.lstrip("0") or "0" for part in re.findall(r"\d+|[^\W\d_]+", picture_id(image).lower())
    )


def suffix_of(path: str) -> str:
    name = base_name(path)
    return name[name.rfind(".") :].lower() if "." in name else ""


def spelling(name: str) -> str:
    """Equal for two class names that differ in nothing that a reader would see."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def class_key(name: str) -> str:
    """Equal for two class names that differ only in case or width."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def page_of(name: str) -> list[tuple[str, int]]:
    """The document and the number that a page's name may stand for: `a-01`, `a_page_1`, `a.pdf.p1`."""
    document = name.rstrip("0123456789")
    if not 0 < len(name) - len(document) < 10:
        return []
    number, document = int(name[len(document) :]), document.rstrip("-_. #")
    bare = re.sub(r"(?i)(\.pdf|\.tiff?)?((^|[-_. #]+)(p|pg|page))?$", "", document, count=1)
    return [(each, number) for each in dict.fromkeys([bare, document])]
