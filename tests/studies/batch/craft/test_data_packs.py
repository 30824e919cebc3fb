"""Minecraft's data packs."""

import json
import shutil
from collections import Counter

import pytest

from tandem.studies._batch.craft.books import open_book


def pack(root, old):
    def item(name):
        return ({"tag": name[1:]} if name[0] == "#" else {"item": name}) if old else name

    def result(name, count):
        return {"item" if old else "id": name, "count": count}

    recipes = {
        "demo/rod": {
            "type": "minecraft:crafting_shaped",
            "pattern": ["T ", " T"],
            "key": {"T": item("#demo:twigs")},
            "result": result("demo:rod", 4),
        },
        "demo/food/flan": {
            "type": "crafting_shapeless",
            "ingredients": [item("milk_bucket"), [item("minecraft:egg"), item("demo:egg")]],
            "result": result("demo:flan", 1),
        },
        "demo/raft": {
            "type": "crafting_shapeless",
            "ingredients": [item("#minecraft:planks")],
            "result": result("demo:raft", 1),
        },
        "minecraft/glass": {"type": "minecraft:smelting", "ingredient": item("sand")},
    }
    tags = {
        "demo/twigs": {"values": ["demo:oak", "#demo:dry", {"id": "#other:x", "required": False}]},
        "demo/dry": {"values": [{"id": "demo:ash"}]},
    }
    for kind, files in (("recipe", recipes), ("tags/item", tags)):
        for name, content in files.items():
            space, _, rest = name.partition("/")
            file = root / "data" / space / (kind + "s" * old) / f"{rest}.json"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(content), "utf-8-sig")
    return root


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("old", [False, True])
def test_both_layouts_give_the_same_book(old, zipped, tmp_path):
    path = pack(tmp_path / "pack", old)
    if zipped:
        shutil.make_archive(path, "zip", tmp_path, "pack")
    book = open_book(path.with_suffix(".zip") if zipped else path)
    assert {name: [one.needs for one in each] for name, each in book.recipes.items()} == {
        "flan": [Counter(milk_bucket=1, egg=1), Counter({"milk_bucket": 1, "demo:egg": 1})],
        "raft": [Counter(any_planks=1)],
        "rod": [Counter(oak=2), Counter(ash=2)],
    }
    assert book.recipes["flan"][0].gives == Counter(flan=1, bucket=1)
    assert "Skipped 1 recipe of kinds that are not supported: 1 smelting." in book.warnings
    assert book.product("demo:rod") == "rod"


def test_what_a_skipped_recipe_makes_can_be_had(tandem, tmp_path):
    folder = pack(tmp_path, False) / "data/demo/recipe"
    for name, needed in ("ingot", "nugget"), ("nugget", "ingot"):
        recipe = {"type": "crafting_shapeless", "ingredients": [needed], "result": name}
        (folder / f"{name}.json").write_text(json.dumps(recipe))
    assert "2 items can never be made" in tandem(f"craft --check --recipes '{tmp_path}'").err
    (folder / "smelt.json").write_text('{"type": "smelting", "result": {"id": "ingot"}}')
    assert "never be made" not in tandem(f"craft --check --recipes '{tmp_path}'").err


def test_a_pack_is_checked(tandem, tmp_path):
    ran = tandem(f"craft --check --recipes '{pack(tmp_path, False)}' --json")
    assert (ran.json["coverage"]["recipes"], "minecraft:planks" in ran.err) == (5, True)


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("recipe/rod.json", "{", "rod.json is not JSON"),
        ("recipe/rod.json", '{"type": "crafting_shaped"}', "rod.json needs a result"),
        ("tags/item/dry.json", '{"values": ["#demo:twigs"]}', "not part of itself"),
    ],
)
def test_a_bad_file_is_named(file, text, cause, tandem, tmp_path):
    (pack(tmp_path, False) / "data/demo" / file).write_text(text)
    ran = tandem(f"craft --recipes '{tmp_path}'")
    assert (ran.status, cause in ran.err) == (2, True), ran.err
