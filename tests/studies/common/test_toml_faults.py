"""TOML that has been through a word processor, has many faults, or would overwhelm a parser."""

import re

import pytest

from tandem.studies._batch.craft.mission import Mission
from tandem.studies._common.errors import FileError, ProtocolError
from tandem.studies._common.toml.problems import MOST_PROBLEMS, checked
from tandem.studies._common.toml.syntax import table_of
from tandem.studies._protocol.reading import load, parse, validate
from tandem.studies._protocol.review import warnings
from tandem.studies._sessions.creating import create
from tandem.studies._sessions.study import Study
from tests.protocols import FORM, tiny, tiny_protocol, write


@pytest.fixture
def text(tmp_path):
    create(tmp_path / "p.toml", "quick")
    return (tmp_path / "p.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("seed = 0", "seed\xa0= 0", "no-break space"),
        ("seed = 0", "seed = 0\u200b", "zero width space"),
        ("seed = 0", "seed = \u22121", "minus sign"),
        ("seed = 0", "seed \uff1d 0", "fullwidth equals sign"),
        ("seed = 0", "seed = \uff17", "fullwidth digit seven"),
        ("[design]", "\uff3bdesign]", "fullwidth left square bracket"),
        ("game_order =", "game\u2013order =", "en dash"),
        ("game_order =", '"game\u2013order" =', "en dash"),
        ('"fixed"', '"one\u2013each"', "en dash"),
        ('"fixed"', '"fixed\u200b"', "zero width space"),
        ('"fixed"', "\u201cfixed\u201d", "left double quotation mark"),
        ('"fixed"', '"fixed\u201d', "right double quotation mark"),
        ('["connect4"]', '["connect4\u20118x6"]', "non-breaking hyphen"),
        ('"Woman", "Man"', '"Woman"\uff0c"Man"', "fullwidth comma"),
        ('"Woman", "Man"', '"Woman\u201d, "Man"', "right double quotation mark"),
        ('"assisted", "alone"', '"assisted\u201d, \u201calone"', "right double quotation mark"),
        ('name = "age"', 'name = "my\u2013age"', "en dash"),
        ('press Play.\n"""', "press Play.\u201d\u201d\u201d", "right double quotation mark"),
    ],
)
def test_a_lookalike_is_named_with_its_line(text, old, new, name):
    line = text.count("\n", 0, text.index(old)) + 1
    with pytest.raises((FileError, ProtocolError)) as caught:
        parse(text.replace(old, new, 1))
    assert name in str(caught.value)
    assert re.search(rf"line {line}\b", str(caught.value))


def test_lookalikes_on_several_lines_are_named_at_once():
    with pytest.raises(FileError, match=r"(?s)line 1 .*no-break.*line 3 .*en dash"):
        table_of('a\xa0= 1\nb = "1\u20132" # \u2013\nc = \u20131', "f", 1)


def test_another_kind_of_file_names_a_lookalike_too():
    with pytest.raises(FileError, match=r"en dash.* on line 2"):
        checked(Mission, table_of('item = "rod"\n"bud\u2013get" = 1', "m", 1), "m")


def quote_warnings(choice):
    question = {"name": "q", "text": "?", "kind": "choice", "choices": [choice, "Other"]}
    notes = warnings(tiny_protocol(questionnaires=[FORM | {"questions": [question]}]))
    return [note.cause for note in notes if note.key.endswith("choices")]


@pytest.mark.parametrize(
    "between", ["”, “", "”,“", "”, ”", "“, „", "\u2019, \u2018", "», «", "”\uff0c“", "” “"]
)
def test_choices_run_together_by_curly_quotes_get_a_warning(between):
    (cause,) = quote_warnings(f"Woman{between}Man")
    assert f"U+{ord(between[0]):04X}" in cause


@pytest.mark.parametrize(
    "choice",
    [
        "I said “yes”, “no” or “maybe”",
        "„Ja“, „Nein“",
        "\u2018Good\u2019, \u2018bad\u2019",
        "I don\u2019t know",
        "« oui », « non »",
        "他说“是”\uff0c“不是”",
    ],
)
def test_curly_quotes_in_a_sentence_get_none(choice):
    assert quote_warnings(choice) == []


def test_a_list_left_with_one_choice_names_the_quote():
    check = {"name": "c", "text": "?", "choices": ["Yes”, “No"], "answer": "Yes"}
    with pytest.raises(ProtocolError, match="right double quotation mark"):
        tiny_protocol(checks=[check])


@pytest.mark.parametrize("name", ["हिन्दी-अध्ययन", "การศึกษาที่1", "ஆய்வு", "می\u200cشود"])
def test_a_name_with_combining_marks_names_the_study_and_its_database(tmp_path, name):
    assert create(tmp_path / f"{name}.toml", "quick").name == name
    study = Study(tmp_path / f"{name}.toml", None)
    study.close()
    assert (study.store.path.stem, study.store.path.exists()) == (name, True)


@pytest.mark.parametrize("name", ["\u093fa", "a/\u093f", "..", "-a", "a\u200db", "a\u202eb"])
def test_a_name_still_holds_nothing_else(name):
    with pytest.raises(ProtocolError, match="is not a name"):
        tiny_protocol(name=name)


def test_faults_of_every_kind_are_reported_together():
    table = tiny(
        design={"side": "frist"},
        adviser={"seconds": 9, "threads": 0},
        groups=[{"name": "a/b", "matches": ["nothing"]}],
        checks=[{"name": "c", "text": "", "choices": ["a", "b"], "answer": "c"}],
    )
    with pytest.raises(ProtocolError) as caught:
        validate(table)
    assert [line.split(":")[0].strip() for line in str(caught.value).splitlines()[1:]] == [
        *("design.side", "adviser.threads", "groups[1].name", "checks[1].text"),
        *("adviser", "groups[1].matches", "checks[1].answer"),
    ]


def test_a_missing_sheet_or_player_hides_no_other_fault(tmp_path):
    file = write(tmp_path, seed=-1, design={"games": ["no.kif"]}, opponent={"engine": "no.toml"})
    with pytest.raises(ProtocolError) as caught:
        load(file)
    keys = [problem.key for problem in caught.value.problems]
    assert keys == ["design.games[1]", "opponent.engine", "seed"]


def test_the_list_of_faults_has_an_end():
    with pytest.raises(ProtocolError) as caught:
        validate(tiny() | {f"key{number}": 1 for number in range(20_000)})
    assert len(caught.value.problems) == MOST_PROBLEMS


@pytest.mark.parametrize("part", ["a", '"a"', "'#' ", '"\\"="'])
@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "[[{}]]", "x = {{ y = '#', {} = 1 }}"])
def test_a_huge_dotted_key_never_reaches_the_parser(monkeypatch, part, form):
    monkeypatch.setattr("tomllib.loads", None)
    with pytest.raises(FileError, match=r"line \d has a key with more than 32 dots"):
        table_of(form.format(".".join([part] * 30_000)), "f", 1)


def test_dots_in_texts_comments_and_numbers_are_no_key():
    dots = "a." * 100
    text = f'# {dots}\na = "\\"{dots}"\nb = """\n""{dots}"""""\nc = \'{dots}\'\nd = {[0.5] * 100}'
    assert list(table_of(text, "f", 1)) == ["a", "b", "c", "d"]
