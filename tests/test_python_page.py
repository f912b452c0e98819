"""docs/python.md: its examples run, and the names that it calls public are there."""

import doctest
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

PAGE = Path(__file__).parents[1] / "docs" / "python.md"
TEXT = PAGE.read_text("utf-8")


def dotted(pattern):
    found = re.findall(pattern, TEXT, re.MULTILINE)
    return {f"{module}.{name}" for module, names in found for name in names.split(", ")}


PUBLIC = dotted(r"^\| `([\w.]+)` \| `(.+)` \|$")


def test_the_examples_give_what_the_page_shows():
    outcome = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted) == (0, TEXT.count(">>> "))


@pytest.mark.parametrize("package", ["campaign", "games", "rules"])
def test_every_public_name_can_be_imported(package):
    found = [resolve_name(name) for name in PUBLIC if name.startswith(f"{package}.")]
    assert found


def test_the_examples_import_only_public_names():
    imported = dotted(r"^>>> from ([\w.]+) import (.+)$")
    assert imported
    assert imported <= PUBLIC
