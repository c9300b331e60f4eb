"""The TVA pages under docs/ name what exists, and leave nothing out."""

import re
from pathlib import Path

from rules.tva import TVA
from rules.tva.techniques import Technique

ROOT = Path(__file__).parents[3]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_every_rule_in_the_index_names_a_test_that_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    named = re.findall(r"^\| (?!Rule ).* \| `?(\w*)`? \|$", page("tva-rules.md"), re.MULTILINE)
    assert named
    assert [name for name in named if f"def {name}(" not in source] == []


def test_the_index_has_every_technique():
    techniques = page("tva-rules.md").split("## Techniques")[1].split("##")[0]
    assert [each for each in Technique if each.label not in techniques] == []


def test_the_manual_has_every_house_rule():
    names = TVA.house_rules.model_fields.keys() - {"version"}
    assert [name for name in names if f"`{name}`" not in page("tva.md")] == []
