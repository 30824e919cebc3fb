"""Books, missions, a developer's own world, and the command."""

import json
import runpy
import shutil
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tandem.studies._batch.craft.books import open_book
from tandem.studies._batch.stored_runs import list_batches, read_batch
from tests.reference import DATA, ROOT

NAMES = {1: "plank", 2: "stick", 3: "dye", 4: "milk", 5: "pail", 6: "flan", 7: "rake", 8: "Nugget"}
RECIPES = {
    "2": [
        {"inShape": [[{"id": 1, "metadata": 5}], [[1, 5]]], "result": {"id": 2, "count": 4}},
        {"inShape": [[[1, 5], [1, 5]]], "result": {"id": 2, "count": 4}},
    ],
    "3": [
        {
            "ingredients": [{"id": 3, "metadata": 4}, {"id": 3, "metadata": 0}],
            "result": {"id": 3, "metadata": 6, "count": 2},
        }
    ],
    "6": [{"inShape": [[4, None, 4]], "outShape": [[5, None, 5]], "result": 6}],
    "7": [
        {"ingredients": [99], "result": {"id": 7, "count": 1}},
        {"inShape": [[8, 8, 8], [None, 2, -1]], "result": {"id": 7, "count": 1}},
    ],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)
    (version := tmp_path / "pc/1.0").mkdir(parents=True)
    items = [{"id": number, "name": name} for number, name in NAMES.items()]
    (version / "items.json").write_text(json.dumps(items), "utf-8-sig")
    (version / "recipes.json").write_text(json.dumps(RECIPES))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_minecraft_data_is_read_by_names(folder):
    book = open_book(folder / "pc/1.0")
    assert {
        name: [(one.needs, one.gives) for one in all_] for name, all_ in book.recipes.items()
    } == {
        "stick": [(Counter({"plank:5": 2}), Counter(stick=4))],
        "dye:6": [(Counter({"dye:4": 1, "dye": 1}), Counter({"dye:6": 2}))],
        "flan": [(Counter(milk=2), Counter(flan=1, pail=2))],
        "rake": [
            (Counter(nugget=3, stick=1), Counter(rake=1)),
            (Counter(unknown_99=1), Counter(rake=1)),
        ],
    }
    assert (book.product(" Minecraft:Dye"), book.unnamed) == ("dye:6", ["unknown_99"])


def test_a_version_may_borrow_its_files_from_another(folder):
    (folder / "pc/1.1").mkdir()
    paths = {"pc": {"1.1": {"recipes": "pc/1.0", "items": "pc/1.0"}}}
    (folder / "dataPaths.json").write_text(json.dumps(paths))
    assert open_book(folder / "pc/1.1").recipes == open_book(folder / "pc/1.0/items.json").recipes


def test_a_recipe_is_given_by_names_and_by_variants(tandem):
    found = tandem("craft stick --recipes pc/1.0 --json")
    assert (found.json["recipe"], found.json["variants"]) == ({"plank": 2}, {"plank:5": 2})
    assert "unknown_99" in found.err
    checked = tandem("craft --check --recipes pc/1.0 --json").json
    assert (checked["findings"], checked["coverage"]) == (
        [],
        {"recipes": 5, "of": 5, "percent": 100},
    )


def test_the_report_draws_the_map_and_more_worlds_add_to_the_stored_ones(tandem, folder):
    assert "1 egg, 1 pumpkin, 1 sugar" in tandem("craft 'Pumpkin Pie' --report r.html").out
    assert "egg" in (folder / "r-figures/01-map-pumpkin-pie.svg").read_text("utf-8")
    assert "1 of 3 worlds are already" in tandem("craft pumpkin_pie --worlds 3").err
    (batch,) = list_batches(None)
    assert "3 of 3 worlds" in read_batch(None, batch).sections[0].blocks[0].text


def test_findings_set_the_exit_status_and_go_to_junit(tandem, folder):
    ran = tandem("craft --check --world camp.py:Camp --junit out.xml --json")
    kinds = {one["item"]: one["kind"] for one in json.loads(ran.out)["findings"]}
    assert (ran.status, kinds["bow"], kinds["cake"]) == (1, "wrong-count", "never-crafts")
    suite = ElementTree.parse(folder / "out.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("9", "8")
    assert "craft bow" in suite.find("testcase[@name='bow']/failure").text


def test_what_could_not_be_checked_is_skipped_and_not_covered(tandem, folder):
    (folder / "m.toml").write_text('[[sealed]]\nitems = "Egg"\n')
    ran = tandem("craft --check --mission m.toml --junit out.xml")
    assert (ran.status, "Checked 8 of the book's 10" in ran.out) == (0, True)
    skipped = ElementTree.parse(folder / "out.xml").findall(".//skipped")
    assert [one.get("message") for one in skipped] == ["could not reach egg"] * 2


def test_a_crash_of_the_game_is_a_finding_with_its_sequence(tandem, folder):
    file = folder / "camp.py"
    file.write_text(file.read_text().replace("self.bag -= RECIPES[item]", "print(1); {}[item]"))
    ran = tandem("craft pumpkin_pie --world camp.py:Camp --json")
    (finding,) = json.loads(ran.out)["findings"]
    assert (ran.status, finding["kind"], finding["steps"][-1]) == (1, "crash", "craft pumpkin_pie")
    assert "KeyError at camp.py" in finding["cause"]


def camp_with(tandem, methods, line="pumpkin_pie --check"):
    Path("w.py").write_text(f"from camp import *\nclass W(Camp):\n {methods}")
    ran = tandem(f"craft {line} --world w.py:W --json")
    return json.loads(ran.out)


@pytest.mark.parametrize(
    ("methods", "reason"),
    [
        ("def pick_up(s, i): s.bag.total() < 4 and super().pick_up(i)", None),
        ("def pick_up(s, i): s.bag.total() < 2 and super().pick_up(i)", "no-room"),
        ("def move(s, d): super().move(d); s.bag += s.ground.pop(s.position, Counter())", None),
    ],
)
def test_a_small_bag_or_one_that_fills_itself_is_no_fault(methods, reason, tandem):
    found = camp_with(tandem, methods)
    assert (found["findings"], found["reason"]) == ([], reason)


@pytest.mark.parametrize(
    ("body", "kind", "cause"),
    [
        ("s.bag.clear()", "loses-items", "leaves nothing"),
        ("super().craft(i); s.bag['gold'] -= 1", "crash", "has -1 as the count of gold"),
        ("s.bag[i] = None", "crash", "has None as the count of pumpkin_pie"),
    ],
)
def test_a_craft_that_spoils_the_inventory_is_a_finding(body, kind, cause, tandem):
    (found,) = camp_with(tandem, f"def craft(s, i): {body}")["findings"]
    assert (found["kind"], cause in found["cause"]) == (kind, True)


def test_a_world_gets_names_as_the_book_spells_them(tandem, folder):
    (folder / "b.toml").write_text('[[recipes]]\nmakes = "IronAxe"\nneeds = { "Oak-Log" = 2 }')
    (folder / "m.toml").write_text("[stock]\noak_log = 9")
    methods = "RECIPES['IronAxe'] = Counter({'Oak-Log': 2})"
    found = camp_with(tandem, methods, "ironaxe --recipes b.toml --mission m.toml")
    assert (found["recipe"], found["findings"]) == ({"Oak-Log": 2}, [])


def test_a_finding_replays_in_the_developers_world(tandem):
    (finding,) = camp_with(tandem, "pass", "bow")["findings"]
    world = runpy.run_path("camp.py")["Camp"](finding["seed"], finding["stock"])
    world.reset()
    for method, argument in finding["actions"]:
        getattr(world, method)(argument)
    assert world.bag == {"bow": 1}


def test_an_interrupted_run_does_not_go_on_with_mended_code(tandem, folder):
    failing = "def reset(s): assert s.seed % 7 < 6; super().reset()"
    Path("w.py").write_text(f"from camp import *\nclass W(Camp):\n {failing}")
    line = "craft --check --world w.py:W --worlds 3"
    assert (tandem(line).status, "already" in tandem(line).err) == (2, True)
    Path("w.py").write_text("from camp import Camp as W")
    assert "already" not in tandem(line).err


def test_the_thesis_experiments_run(tandem):
    found = tandem("craft --preset paper --worlds 2 --json").json
    assert (len(found["searches"]), len(found["checks"]), len(found["trends"])) == (17, 6, 3)
    assert {one["ddmin_exact"] for one in found["searches"]} == {100}
    assert {one["crafted_sealed"] for one in found["checks"]} == {0}
    assert "Open: TP" in tandem("craft --preset paper --worlds 2").out


def test_files_of_every_released_format_still_work(tandem):
    book, mission = (DATA / f"crafting/{kind}-format-1.toml" for kind in ("book", "mission"))
    found = tandem(f"craft --recipes '{book}' --mission '{mission}' --json").json
    assert found["recipe"] == {"egg": 1, "pumpkin": 1, "sugar": 1}


@pytest.mark.parametrize(
    ("file", "text", "line", "cause"),
    [
        (None, "", "craft pumkin_pie", "did you mean pumpkin_pie?"),
        (None, "", "craft egg", "only an ingredient"),
        (None, "", "craft --recipes nowhere", "neither a folder"),
        (None, "", "craft --recipes pc", "cannot read the JSON file"),
        (None, "", "craft --check --agent paper", "cannot check"),
        (None, "", "craft bow --preset paper", "their own items"),
        (None, "", "craft --junit out.txt", "must end in .xml"),
        ("pc/1.0/recipes.json", "{", "craft --recipes pc/1.0", "is not JSON"),
        ("pc/1.0/recipes.json", "[]", "craft --recipes pc/1.0", "a list of recipes for each"),
        (
            "pc/1.0/recipes.json",
            '{"2": [{"result": 2}]}',
            "craft --recipes pc/1.0",
            "for id 2 needs",
        ),
        ("pc/1.0/recipes.json", '{"2": {"output": []}}', "craft --recipes pc/1.0", "Bedrock"),
        ("pc/1.0/items.json", '[{"id": 1}]', "craft --recipes pc/1.0", "an id and a name"),
        (
            "b.toml",
            'recipes = [{ makes = "a", needs = { b = 0 } }]',
            "craft --recipes b.toml",
            "from 1 to",
        ),
        (
            "b.toml",
            'recipes = [{ makes = "a" }]',
            "craft --recipes b.toml",
            "recipes[1].needs: is missing",
        ),
        ("m.toml", "widht = 20", "craft --mission m.toml", "did you mean width?"),
        ("m.toml", "width = 5000", "craft --mission m.toml", "at most 200"),
        ("m.toml", "types = 2", "craft cake --mission m.toml", "needs 4 types"),
        ("m.toml", "[stock]\neggs = 2", "craft --mission m.toml", "did you mean egg?"),
        (
            "m.toml",
            "items = 9\n[stock]\negg = 2",
            "craft --mission m.toml",
            "remove items and types",
        ),
        ("m.toml", "[[sealed]]\n" * 40, "craft --mission m.toml", "has room for 25"),
        (
            "w.py",
            "class W:\n  def __init__(s, a, b): pass",
            "craft --world w.py:W",
            "lacks the methods",
        ),
        (None, "", "craft --world camp.py", "write FILE.py:NAME"),
        ("w.py", "class W: pass", "craft --world w.py:W", "W(seed, stock) failed"),
        (
            "w.py",
            "from camp import Camp\nclass W(Camp):\n  def observe(s): return 1",
            "craft --world w.py:W",
            "must return a dict",
        ),
    ],
)
def test_bad_input_is_named(file, text, line, cause, tandem, folder):
    if file:
        (folder / file).write_text(text)
    ran = tandem(line)
    assert (ran.status, cause in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("air", {"id": 0, "count": 0}),
        ("air", {"id": 0, "count": 1}),
        ("minecraft:air", 0),
        (None, {"id": 0, "count": 0}),
    ],
)
def test_a_recipe_for_air_is_skipped(name, result, folder):
    whole = open_book(folder / "pc/1.0")
    with_air(folder, name, result)
    book = open_book(folder / "pc/1.0")
    assert (book.recipes, book.skipped, whole.skipped) == (whole.recipes, 1, 0)


def with_air(folder, name, result):
    items = [{"id": number, "name": one} for number, one in (NAMES | {0: name}).items() if one]
    (folder / "pc/1.0/items.json").write_text(json.dumps(items))
    air = {"0": [{"inShape": [[1, 1]], "result": result}]}
    (folder / "pc/1.0/recipes.json").write_text(json.dumps(air | RECIPES))


def test_a_skipped_recipe_is_told_in_the_terminal_and_the_report(tandem, folder):
    with_air(folder, "air", {"id": 0, "count": 0})
    ran = tandem("craft flan --recipes pc/1.0 --report r.html --json")
    warning = "Skipped 1 recipe whose result is air."
    assert (ran.json["recipe"], warning in ran.err) == ({"milk": 2}, True)
    assert warning in (folder / "r.html").read_text("utf-8")


def test_runs_that_differ_share_no_junit_name(tandem, folder):
    names = []
    for more in ("", "--check", "--world camp.py:Camp", "--seed 1", "--budget 9000"):
        tandem(f"craft bow {more} --junit out.xml")
        case = ElementTree.parse(folder / "out.xml").find(".//testcase")
        names.append((case.get("classname"), case.get("name")))
    assert len(set(names)) == 5


def test_a_version_that_shares_all_its_files_needs_no_folder(folder):
    paths = {"pc": {"1.1": {"recipes": "pc/1.0", "items": "pc/1.0"}}}
    (folder / "dataPaths.json").write_text(json.dumps(paths))
    assert open_book(folder / "pc/1.1").recipes == open_book(folder / "pc/1.0").recipes
