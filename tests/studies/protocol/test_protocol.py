"""Protocols as people write and save them."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tandem.games._core.catalogue import entries
from tandem.studies._common.errors import AnswerError, FileError, ProtocolError
from tandem.studies._protocol import presets
from tandem.studies._protocol.conditions import Condition
from tandem.studies._protocol.model import Group
from tandem.studies._protocol.questions import Check, Question, Questionnaire
from tandem.studies._protocol.reading import load, parse, thaw, validate
from tandem.studies._protocol.review import warnings
from tandem.studies._protocol.writing import to_toml
from tandem.studies._sessions.creating import create
from tandem.studies._sessions.draft import Draft
from tests.protocols import FORM, tiny, tiny_protocol, write
from tests.reference import DATA


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "Étude 1.toml"
    create(path, "quick")
    return path


@pytest.mark.parametrize("name", presets.PRESETS)
def test_a_preset_reads_back_from_its_file_and_from_the_store(name, tmp_path):
    protocol = create(tmp_path / "new.toml", name)
    assert load(tmp_path / "new.toml") == protocol
    assert thaw(protocol.content).id == protocol.id
    assert [problem.key for problem in warnings(protocol)] == ["texts.consent"]


@pytest.mark.parametrize("path", sorted((DATA / "protocols").glob("*.toml")), ids=lambda p: p.stem)
def test_a_protocol_of_each_released_format_keeps_its_id(path):
    assert load(path).id == re.match(r"# id (\w+)", path.read_text("utf-8"))[1]


def test_a_new_protocol_never_overwrites_a_file(file):
    before = file.read_bytes()
    with pytest.raises(FileError, match="already exists"):
        create(file, "refined")
    assert file.read_bytes() == before


def shouted(text):
    text = re.sub(r"(?m)^(\w+) =", lambda key: key[1].upper().replace("_", "-") + " =", text)
    return text.replace("[design]", "[Design]").replace('"connect4"', '"Connect4"')


SAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n\n" + text.replace("\n#", "\n\n\n#") + "\n\n",
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "letter case": shouted,
    "condition's case": lambda text: text.replace('["assisted", "alone"]', '["Assisted", "ALONE"]'),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "American spelling": lambda text: text.replace('"prioritise"', '"Prioritize"'),
    "no comments": lambda text: re.sub(r"(?m)^#.*\n", "", text),
    "a default left out": lambda text: text.replace("threads = 1\n", ""),
    "one for a list": lambda text: text.replace('["connect4"]', '"connect4"'),
    "another PIN": lambda text: re.sub(r'pin = "\d+"', "pin = 123456", text),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_protocol_is_the_same_however_it_was_saved(file, how):
    clean, text = load(file), file.read_text("utf-8")
    assert SAVED[how](text) != text
    file.write_bytes(SAVED[how](text).encode())
    assert load(file).id == clean.id
    assert clean.name == "étude-1"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("simulations = 600", "simulatons = 600", "adviser.simulatons: .*did you mean simulations"),
        ("[adviser]", "[advisor]", "advisor: .*did you mean adviser"),
        ("[design]", "[design]\nseed = 3", "design.seed: .*belongs at the top"),
        ('["connect4"]', '["conect4"]', r"design.games\[1\]: .*did you mean connect4"),
        ('"latin"', '"latn"', "design.condition_order: cannot be 'latn': did you mean latin"),
        ("simulations = 600", 'simulations = "600"', "adviser.simulations: must be a whole"),
        ("simulations = 600", "simulations = 0", "adviser.simulations: must be at least 1"),
        ("simulations = 600", "simulations = 2", "adviser.simulations: must be at least 3"),
        ("simulations = 600", "seconds = nan", "adviser.seconds: must be a finite"),
        ("simulations = 600", "simulations = 9\nseconds = 9", "adviser: needs exactly one budget"),
        ('"level5"', '"level5"\nseconds = 9', "opponent.seconds: a level has its own budget"),
        ("sittings = 1", "sittings = true", "design.sittings: must be a whole number"),
        ('"assisted", "alone"]', '"asisted"]', r"groups\[1\].matches: .*did you mean assisted"),
        ('["assisted", "alone"]', '[["alone"], ["alone"]]', ".*has 2 lists for 1 block"),
        ("assisted = false", 'assisted = false\nsteering = "disable"', ".*needs an adviser"),
        ('name = "age"', 'name = "gender"', ".*has 'gender' 2 times"),
        ('answer = "With four', 'answer = "Wit four', r"checks\[1\].answer: .*did you mean With"),
        ("high = 5\n", "high = 50\n", r"questionnaires\[1\].questions\[5\].step: .*21 points"),
        ("[[groups]]", "[groups]", r"groups: .*\[\[groups\]\]"),
        ('title = "Playing with an adviser"', "", "title: is missing"),
        ("Playing with an adviser", "x" * 501, "title: is too long: the limit is 500"),
    ],
)
def test_a_fault_is_named_once_with_its_key_and_fix(file, old, new, message):
    text = file.read_text("utf-8")
    assert old in text
    with pytest.raises(ProtocolError) as caught:
        parse(text.replace(old, new, 1))
    (problem,) = caught.value.problems
    assert re.match(message, str(problem))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace('"latin"', "“latin”").encode(), "line .*straight quotes"),
        (lambda text: text.replace('"latin"', "latin").encode(), "put text in quotes"),
        (lambda text: text.replace("= true", "= True").encode(), "in small letters"),
        (lambda text: text.replace("= 600", "= 50,000").encode(), "without spaces or commas"),
        (lambda text: text.replace("format = 1", "format = 2").encode(), "please upgrade"),
        (lambda text: text.replace("seed = 0", "seed = 0\nSeed = 1").encode(), "two spellings"),
        (lambda text: text.encode("cp1252"), r"not in UTF-8 \(line \d+\)"),
        (lambda text: text.encode("utf-16"), "not a text file in UTF-8"),
        (lambda text: text.encode() + b"#" * 1_000_000, "limit is 1,000,000 bytes"),
        (lambda _: b"x = " + b"[" * 5000 + b"]" * 5000, "is not TOML|too deeply"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(file, change, message):
    file.write_bytes(change(file.read_text("utf-8")))
    with pytest.raises(FileError, match=message):
        load(file)


JUNK = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=5,
)


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places(item)


@given(JUNK)
def test_any_value_anywhere_is_accepted_or_explained(junk):
    table, refused = tiny_protocol().model_dump(mode="json", exclude_none=True), 0
    for holder, key in list(places(table)):
        kept, holder[key] = holder[key], junk
        try:
            list(warnings(validate(table)))
        except ProtocolError as error:
            refused += bool(error.problems)
        holder[key] = kept
    assert refused


@pytest.mark.parametrize(
    ("adviser", "opponent", "warned"),
    [
        ({"engine": "strong", "simulations": 100_000}, {"engine": "level2"}, True),
        ({"engine": "classic", "seconds": 9}, {"engine": "classic", "simulations": 50_000}, True),
        ({"engine": "level4"}, {"engine": "level3"}, False),
        ({"engine": "level2"}, {"engine": "level8"}, False),
    ],
)
def test_an_overwhelming_adviser_gets_a_warning(adviser, opponent, warned):
    protocol = validate(tiny() | {"adviser": adviser, "opponent": opponent})
    assert any("nothing to improve" in note.cause for note in warnings(protocol)) == warned


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from("\n\t\"'\\#")))
def test_any_text_survives_the_file(text):
    protocol = tiny_protocol(texts={"consent": f'<b>{text.replace(chr(0xFFFD), "")}"""'})
    assert parse(to_toml(protocol)) == protocol


def test_every_game_has_ready_made_checks_with_a_right_answer():
    checks = tiny_protocol(checks=presets.checks(entries())).checks
    assert {check.game.name for check in checks} == set(entries())


def save(draft):
    draft.save(draft.judge().protocol)
    return draft.path.read_text("utf-8")


def test_saving_a_draft_rewrites_only_what_changed(file):
    text = shouted(file.read_text("utf-8")).replace("[[groups]]", "[[groups]]\n# Agreed in May")
    file.write_text(text, "utf-8")
    assert save(Draft(file)) == text
    draft = Draft(file)
    draft.table["design"]["break_seconds"] = 45
    draft.table["conditions"][1]["name"] = "solo"
    assert save(draft) == text.replace('"alone"', '"solo"').replace(
        "K-SECONDS = 0", "K-SECONDS = 45"
    )


def test_a_draft_gains_loses_and_reorders_entries_and_keeps_comments(file):
    file.write_text("# Ethics: 17/3\n" + file.read_text("utf-8"), "utf-8")
    draft = Draft(file)
    table = draft.table
    table["design"]["games"].append("reversi")
    table["adviser"]["engine"] = "level5"
    table["opponent"]["exploration"] = 0.7
    draft.add_ready_made(Check)
    draft.add(Condition, table["conditions"])
    draft.add(Group, table["groups"], table["groups"][0])
    table["conditions"][0]["name"] = "helped"
    table["questionnaires"].reverse()
    del table["questionnaires"][0]["questions"][1]
    expected = draft.judge().protocol
    assert save(draft).startswith("# Ethics: 17/3")
    assert load(file) == expected
    assert [group.matches for group in expected.groups] == [(("helped", "alone"),)] * 2
    assert [check.game.name for check in expected.checks].count("reversi") == 2
    assert expected.adviser.simulations is None


def test_a_blank_entry_says_what_it_lacks(file):
    draft = Draft(file)
    draft.add(Questionnaire, draft.table["questionnaires"])
    keys = [problem.key for problem in draft.judge().faults]
    assert keys == ["questionnaires[3].title", "questionnaires[3].questions[1].text"]


def test_a_draft_does_not_silently_overwrite_another_programs_change(tmp_path):
    draft = Draft(write(tmp_path))
    write(tmp_path, questionnaires=[FORM | {"title": "Theirs"}])
    with pytest.raises(FileError, match="another program has changed"):
        save(draft)
    assert "Theirs" in draft.path.read_text("utf-8")


@pytest.mark.parametrize(
    ("typed", "stored"), [(" 025 ", "25"), ("2,5", "2.5"), ("0.125", "0.125"), ("  ", None)]
)
def test_a_number_is_stored_one_way(typed, stored):
    assert Question(name="n", text="?", kind="number", low=0, high=5000).read(typed) == stored


@pytest.mark.parametrize("typed", ["ten", "1,234", "nan", "1e3", "-1", "5001"])
def test_a_doubtful_number_is_asked_again(typed):
    with pytest.raises(AnswerError):
        Question(name="n", text="?", kind="number", low=0, high=5000).read(typed)
