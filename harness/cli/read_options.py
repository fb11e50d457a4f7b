"""The command-line form of ReadOptions."""

import argparse
from dataclasses import fields

from harness.read.options import CHOICES, ReadOptions

PER_SIDE = {
    "format": ("FORMAT", "the file format, from `harness formats`"),
    "box": ("BOX", "what the coordinates are"),
    "order": ("ORDER", "whether x or y comes first"),
    "fields": ("FIELDS", "what a line holds beside its coordinates"),
    "columns": ("ROLE=NAME,...", "a table's columns, such as class=species"),
    "level": ("LEVEL", "what to read from a file that has both"),
    "author": ("ID", "the annotator or the model version to read, where an export has several"),
    "class_base": ("BASE", "how class numbers count"),
    "classes": ("FILE", "names for class numbers: one a line, or a YOLO data.yaml"),
    "encoding": ("NAME", "the text encoding, if it is not UTF-8"),
}


def add_read_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "reading", "Formats and layouts are recognised. State one where it is ambiguous."
    )
    group.add_argument(
        "--ignore-unknown-images", action="store_true", help="leave out predictions for images that GT lacks"
    )
    group.add_argument(
        "--task", choices=CHOICES["task"], help="what the files hold, where they could hold several"
    )
    group.add_argument(
        "--match-images",
        choices=CHOICES["match_images"],
        help="by file name or by id, where the two disagree",
    )
    group.add_argument(
        "--class-case",
        choices=CHOICES["class_case"],
        help="whether names that differ in case are two classes",
    )
    group.add_argument("--image-set", metavar="NAME", help="the split to score, where GT holds several")
    group.add_argument(
        "--image-sizes",
        metavar="SIZES",
        help="for relative coordinates: WIDTHxHEIGHT, a folder of the pictures, or a file of name,width,height",
    )
    for name, (metavar, about) in PER_SIDE.items():
        choices = CHOICES.get(name)
        for side, text in (
            ("gt", f"{about}{': ' + ' | '.join(choices) if choices else ''}"),
            ("pred", "the same for PRED"),
        ):
            default = getattr(ReadOptions, f"{side}_{name}")
            group.add_argument(
                f"--{side}-{name.replace('_', '-')}",
                metavar=metavar,
                choices=choices,
                default=default,
                help=text,
            )


def read_options(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(**{field.name: getattr(args, field.name) for field in fields(ReadOptions)})
