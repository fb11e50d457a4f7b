"""What a user can state about their files. Whatever is left out is recognised from the files."""

from dataclasses import dataclass, fields

from harness.errors import InputError

FORMATS = (
    "voc",
    "voc-results",
    "objects",
    "coco",
    "csv",
    "icdar",
    "paddleocr",
    "mmocr",
    "mmocr-results",
    "adelaidet",
    "words",
)
BOXES = ("xyxy", "xywh", "cxcywh", "yolo", "xyxyn", "quad", "polygon")
ORDERS = ("xy", "yx")
FIELDS = ("none", "score", "text", "score,text", "text,score", "script,text", "score,box", "box,score")
CHOICES = {"format": FORMATS, "box": BOXES, "order": ORDERS, "fields": FIELDS}


@dataclass(frozen=True)
class Side:
    """The options as they apply to the ground truth, or to the predictions."""

    is_truth: bool
    format: str | None
    box: str | None
    order: str
    fields: str | None
    classes: str | None
    encoding: str | None
    image_set: str | None

    def flag(self, name: str) -> str:
        """How the command spells this side's option, for messages."""
        return f"--{'gt' if self.is_truth else 'pred'}-{name}"


@dataclass(frozen=True)
class ReadOptions:
    """Plain values, so that they are also config keys and keyword arguments. See docs/formats.md."""

    ignore_unknown_images: bool = False
    image_set: str | None = None
    image_sizes: str | None = None
    gt_format: str | None = None
    pred_format: str | None = None
    gt_box: str | None = None
    pred_box: str | None = None
    gt_order: str = "xy"
    pred_order: str = "xy"
    gt_fields: str | None = None
    pred_fields: str | None = None
    gt_classes: str | None = None
    pred_classes: str | None = None
    gt_encoding: str | None = None
    pred_encoding: str | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            value, allowed = getattr(self, field.name), CHOICES.get(field.name.partition("_")[2])
            if allowed and value != field.default and value not in allowed:
                raise InputError(f"{field.name} cannot be {value!r}. Choose from: {' | '.join(allowed)}.")

    def side(self, is_truth: bool) -> Side:
        prefix = "gt_" if is_truth else "pred_"
        own = {
            name.removeprefix(prefix): value for name, value in vars(self).items() if name.startswith(prefix)
        }
        return Side(is_truth=is_truth, image_set=self.image_set, **own)
