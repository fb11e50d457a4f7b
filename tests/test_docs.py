"""The examples in the docs.

A `python` block must run. In a `console` block, each `$ harness` command must succeed and print the lines under it.
"""

import re
import shlex
from pathlib import Path

import pytest

from harness.fetch.catalogue import catalogue

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8")), 1
        )
    ]


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples(code, public, tmp_path, monkeypatch):
    for name in catalogue().keys() & set(re.findall(r'"(.+?)"', code)):
        public(name)
    monkeypatch.chdir(tmp_path)
    exec(code, {})


@pytest.mark.parametrize("block", blocks("console"))
def test_command_examples(block, cli, public, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in re.split(r"(?m)^\$ ", block)[1:]:
        command, *shown = example.replace("\\\n", "").splitlines()
        program, *arguments = shlex.split(command)
        assert program == "harness"
        for name in catalogue().keys() & set(arguments):
            for needed in (name, *catalogue()[name].lexicons.values()):
                public(needed)
        run = cli(*arguments)
        assert run.status == 0, run.err
        printed = (run.out + run.err).splitlines()
        assert [line for line in shown if line.strip() not in ("", "...") and line not in printed] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
