"""Tandem's languages, a lab's corrections, and what does not depend on either."""

import importlib.util
import random

import pytest

from tandem.engine._advice.tactics import reasons
from tandem.games import load
from tandem.games._core import entries
from tandem.games._language import numeral, speak, tr, tr_error, trn
from tandem.studies import read
from tandem.studies._common.errors import FileError
from tandem.studies._common.languages import (
    SHIPPED_LANGUAGES,
    find_language,
    own_languages,
    po_text,
    untranslated,
)
from tests.languages import MADE_UP, add_made_up_language, in_english
from tests.protocols import LIVE, go_through, write
from tests.reference import ROOT

SHIPPED = ["de", "es", "zh"]


def correct(text, name="de.po", encoding="utf-8"):
    own_languages().mkdir(parents=True, exist_ok=True)
    (own_languages() / name).write_text(text, encoding)


def test_the_shipped_files_have_every_message_of_the_sources_and_no_other():
    spec = importlib.util.spec_from_file_location("update", ROOT / "scripts/update_languages.py")
    spec.loader.exec_module(script := importlib.util.module_from_spec(spec))
    path = SHIPPED_LANGUAGES / "de.po"
    assert po_text(script.updated(path)) == path.read_text("utf-8"), "run update_languages.py"
    languages = [*map(find_language, SHIPPED)]
    assert [(untranslated(one), one.by_model) for one in languages] == [(0, True)] * 3
    assert len({frozenset(one.messages) for one in languages}) == 1


@pytest.mark.parametrize("game", [*entries(), "hex", "breakthrough", "dots-and-boxes"])
def test_no_rule_or_reason_escapes(game):
    add_made_up_language()
    speak(find_language(MADE_UP))
    chance, about = random.Random(1), load(game).about
    texts = [about.local_title, about.local_summary, about.local_rules, *about.local_sides]
    state, moves = load(game).start(), set()
    while not state.result:
        moves.add(move := chance.choice(state.legal_moves()))
        texts += [reason.text for reason in reasons(state, move)]
        moves.update(filter(None, (reason.move for reason in reasons(state, move))))
        state = state.play(move)
    assert in_english(texts, sorted(moves, key=len, reverse=True)) == []


def test_numbers_and_plurals_follow_the_language():
    correct(
        'msgid "{0} move"\nmsgid_plural "{0} moves"\n'
        'msgstr[0] "{0} ruch"\nmsgstr[1] "{0} ruchy"\nmsgstr[2] "{0} ruchów"\n',
        "pl.po",
    )
    speak(find_language("pl"))
    said = [trn("{0} move", "{0} moves", count).format(count) for count in (1, 3, 5, 22)]
    assert said == ["1 ruch", "3 ruchy", "5 ruchów", "22 ruchy"]
    speak(find_language("de"))
    assert (numeral(1234.5, ",.1f"), tr("{0} s").format(1.5)) == ("1.234,5", "1,5 s")


def test_an_error_is_raised_in_english_and_shown_translated():
    speak(find_language("de"))
    with pytest.raises(ValueError, match="from d4 to f6") as raised:
        load("nineboard").start().play("e5").play("a1")
    assert "von d4 bis f6" in tr_error(raised.value)


def test_a_labs_file_corrects_only_what_it_has_and_one_beside_a_protocol_wins(tmp_path):
    correct('msgid "Continue"\nmsgstr "Vorwärts"\n\nmsgid "Retry"\nmsgstr "Nochmal"\n')
    (tmp_path / "DE.po").write_text('msgid "Retry"\r\nmsgstr "Erneut"\r\n', "utf-8-sig")
    speak(find_language("de-AT", tmp_path))
    assert [tr("Continue"), tr("Retry"), tr("Cancel")] == ["Vorwärts", "Erneut", "Abbrechen"]


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        ('msgid "{0} s"\nmsgstr "s"', "utf-8", r"line 1: the translation lacks \{0\}"),
        ('msgid "{0} s"\nmsgstr "{0.__class__}"', "utf-8", "which the English does not have"),
        ('msgid "{0} s"\nmsgstr "{0 s"', "utf-8", "a brace without its partner"),
        ('msgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"', "utf-8", "lacks one of its plural forms"),
        ('msgid "Retry"\nmsgstr "Zurück"', "cp1252", "line 2, is not in UTF-8"),
        ('msgid "Retry"\nmsgstr "Zurück"', "utf-16", "not a text file in UTF-8"),
        ('msgid "Retry"\nmsgstr "Nochmal', "utf-8", "line 2, is not as in a PO file"),
        ('msgid "Retry"\nmsgstr Nochmal', "utf-8", "line 2, is not as in a PO file"),
        ('msgid "Retry"\nmsgstr "Noch "mal""', "utf-8", "line 2, is not as in a PO file"),
        ("Retry = Nochmal", "utf-8", "line 1, is not as in a PO file"),
    ],
)
def test_a_faulty_file_is_named(text, encoding, cause):
    correct(text, encoding=encoding)
    with pytest.raises(FileError, match=rf"de\.po.*{cause}"):
        find_language("de")


def test_a_new_language_begins_blank_and_is_never_overwritten(tandem):
    assert "begin one with `tandem languages fr --write`" in tandem("games --language fr").err
    assert tandem("languages fr --write").status == 0
    path = own_languages() / "fr.po"
    text = path.read_text("utf-8")
    path.write_text(text.replace('"Reversi"\nmsgstr ""', '"Reversi"\nmsgstr "Othello"'), "utf-8")
    assert tandem("games reversi --language fr --json").json["games"][0]["title"] == "Othello"
    (listed,) = tandem("languages fr --json").json["languages"]
    assert listed["untranslated"] == len(find_language("de").messages) - 1
    assert "exists already" in tandem("languages fr --write").err
    assert tandem("games reversi --json").json["games"][0]["title"] == "Reversi"


def test_a_language_is_model_translated_until_all_of_it_has_been_checked(tandem):
    correct('msgid "Retry"\nmsgstr "Nochmal"\n\nmsgid "Withdrw"\nmsgstr "Beenden"\n')
    assert find_language("de").by_model
    assert "has no message 'Withdrw'" in tandem("languages de").err
    tandem("languages es --write")
    assert find_language("es").by_model
    text = (own_languages() / "es.po").read_text("utf-8")
    correct(text.replace("model-translated", "the lab", 1), "es.po")
    assert not find_language("es").by_model


def test_a_study_is_warned_of_a_translation_and_refused_without_one(tandem, tmp_path, open_study):
    assert "is model-translated" in tandem(f"study check '{write(tmp_path, language='es')}'").out
    checked = tandem(f"study check '{write(tmp_path, language='fr')}'")
    assert (checked.status, "no translation for 'fr'" in checked.out) == (1, True)
    study = open_study(tmp_path / "study.toml")
    assert "no translation for 'fr'" in study.overview().obstacle
    with pytest.raises(FileError):
        study.admit(type(LIVE)("pilot"))
    assert not study.overview().allocation.people


def test_the_data_is_the_same_in_any_language(tmp_path, open_study):
    def stored(code):
        study = open_study(write(tmp_path, language=code), f"{code}.db")
        speak((session := study.admit(LIVE)).language)
        go_through(session)
        study.close()
        tables = read(study.path)
        texts = {value for rows in tables.values() for row in rows for value in row.values()}
        assert all(str(text).isascii() for text in texts)
        moves = [row["move"] for row in tables["moves"]]
        return moves, [(row["value"], row["choice"], row["text"]) for row in tables["answers"]]

    assert stored("zh") == stored("en")
