import re
from pathlib import Path

import harness

STAGES = [
    "fetch",
    "read",
    "overlap",
    "rules",
    "match",
    "families",
    "summarise",
    "compare",
    "simulate",
    "present",
    "api",
    "config",
    "workflow",
    "cli",
]


def test_imports_run_one_way():
    package = Path(harness.__file__).parent
    assert {path.parent.name for path in package.glob("*/__init__.py")} == set(STAGES)
    for position, stage in enumerate(STAGES):
        for path in (package / stage).rglob("*.py"):
            code = re.sub(r"(?m)^if TYPE_CHECKING:\n(?: .*\n|\n)*", "", path.read_text("utf-8"))
            imported = set(re.findall(r"(?m)^\s*(?:from|import) harness\.(\w+)", code))
            assert not imported & set(STAGES[position + 1 :]), path
