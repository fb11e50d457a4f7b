"""What a user can state about their files. Whatever is left out is recognised from the files."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

from harness.errors import InputError
from harness.read.formats import format_named

PIXEL_BOXES = ("xyxy", "xywh", "cxcywh")
RELATIVE_BOXES = ("xyxyn", "xywhn", "yolo")
CHOICES: dict[str, tuple[str, ...]] = {
    "task": ("objects", "text", "words"),
    "match_images": ("name", "id"),
    "class_case": ("keep", "ignore"),
    "box": (*PIXEL_BOXES, *RELATIVE_BOXES, "quad", "polygon"),
    "order": ("xy", "yx"),
    "fields": ("none", "score", "text", "score,text", "text,score", "script,text", "score,box", "box,score"),
    "level": ("words", "lines"),
    "class_base": ("0", "1", "id", "name"),
}
"""By the option's name, less `gt_` or `pred_`."""


@dataclass(frozen=True)
class Side:
    """The options as they apply to the ground truth, or to the predictions."""

    is_truth: bool
    options: "ReadOptions"
    format: str | None
    box: str | None
    order: str
    fields: str | None
    columns: str | None
    level: str | None
    author: str | None
    classes: str | None
    class_base: str | None
    encoding: str | None

    def flag(self, name: str) -> str:
        """How the command spells this side's option, for messages."""
        return f"--{'gt' if self.is_truth else 'pred'}-{name.replace('_', '-')}"

    @property
    def relative(self) -> bool | None:
        """Whether the coordinates are stated to be fractions of the image, or pixels."""
        return True if self.box in RELATIVE_BOXES else False if self.box in PIXEL_BOXES else None


@dataclass(frozen=True)
class ReadOptions:
    """Plain values, so that they are also config keys and keyword arguments. See docs/formats.md."""

    task: str | None = None
    ignore_unknown_images: bool = False
    match_images: str | None = None
    image_set: str | None = None
    image_sizes: str | None = None
    class_case: str | None = None
    gt_format: str | None = None
    pred_format: str | None = None
    gt_box: str | None = None
    pred_box: str | None = None
    gt_order: str = "xy"
    pred_order: str = "xy"
    gt_fields: str | None = None
    pred_fields: str | None = None
    gt_columns: str | None = None
    pred_columns: str | None = None
    gt_level: str | None = None
    pred_level: str | None = None
    gt_author: str | int | None = None
    pred_author: str | int | None = None
    gt_classes: str | None = None
    pred_classes: str | None = None
    gt_class_base: str | int | None = None
    pred_class_base: str | int | None = None
    gt_encoding: str | None = None
    pred_encoding: str | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            name, value = field.name.removeprefix("gt_").removeprefix("pred_"), getattr(self, field.name)
            if value is None:
                continue
            if name == "format":
                format_named(str(value))
            elif name in CHOICES and str(value) not in CHOICES[name]:
                allowed = " | ".join(CHOICES[name])
                raise InputError(f"{field.name} cannot be {value!r}. Choose from: {allowed}.")

    def side(self, is_truth: bool) -> Side:
        prefix = "gt_" if is_truth else "pred_"
        own = {
            name.removeprefix(prefix): value if value is None else str(value)
            for name, value in vars(self).items()
            if name.startswith(prefix)
        }
        return Side(is_truth, self, **own)  # type: ignore[arg-type]

    @property
    def class_names(self) -> Mapping[int, str] | None:
        """Names for both sides' class numbers, which only a Python caller can give."""
        return None
