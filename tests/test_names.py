"""A class's name has one meaning, so that a search for it finds one thing."""

import ast
from collections import Counter

from tests.reference import ROOT


def test_no_two_classes_share_a_name():
    folders = ("app", "engine", "games", "studies")
    trees = (ast.parse(f.read_bytes()) for folder in folders for f in (ROOT / folder).rglob("*.py"))
    names = Counter(
        node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []
