"""Rosters as spreadsheets save them."""

import io
import unicodedata
import zipfile

import pytest

from tandem.studies._common.errors import FileError, StudyError
from tandem.studies._protocol.codes import new_code
from tandem.studies._protocol.roster.reading import Listing, read_roster
from tests.protocols import LIVE, write

CLEAN = "code,slot,name\n007,2,Renée\nZoë,1,x\n=1+1,3,y\n"
EXPECTED = {1: Listing("Zoë", 1, None), 2: Listing("007", 2, None), 3: Listing("=1+1", 3, None)}


@pytest.fixture
def roster(tmp_path):
    def read_(content):
        (tmp_path / "r.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(tmp_path / "r.csv", 10)

    return read_


@pytest.fixture
def read(roster):
    return lambda content: roster(content).listings


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n", ",,\n"),
        "Spring study, room 4\n\n" + CLEAN,
        "Participant;;\n" + CLEAN.replace(",", ";"),
        "Participant,Spring,2026,Room 4\n" + CLEAN,
        CLEAN.replace("code,slot", "Participant_Code,SLOT"),
        CLEAN.replace("code,slot,name", "Code,Slot no.,Participant"),
        CLEAN.replace("007", '"007"').replace("Renée", '"Dupont, Renée"'),
        CLEAN.replace(",2,", ",2.0,"),
        unicodedata.normalize("NFD", CLEAN),
        "id,code\n1,Zoë\n2,007\n3,=1+1",
        "Code\nZoë\n007\n=1+1",
    ],
)
def test_a_roster_is_the_same_however_it_was_saved(read, text):
    assert read(text) == EXPECTED


def test_another_encoding_matters_only_in_a_code(read):
    assert read("code;name\n007;Renée".encode("cp1252")) == {1: Listing("007", 1, None)}
    with pytest.raises(FileError, match=r"line 3: .*save the file as CSV UTF-8"):
        read(CLEAN.encode("cp1252"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no column headed 'code'"),
        ("007\n008", "no column headed 'code'"),
        ("code\n\n", "no codes under its heading"),
        ("code,Code\na,b", "two columns headed 'code'"),
        ("code\nab\nAB", "line 3: the code 'AB' is on line 2 too"),
        ("code,slot\na,1\nb,1", "line 3: slot 1 already has"),
        ("code,slot\na,1\nb,", "line 3: the slot must be a whole number"),
        ("code,name\n,x", "line 2: the code is blank"),
        ("code,computer\na,11", "the computer must be a whole number from 1 to 10"),
        ("code\na,b", "line 2: the row has more cells"),
        ("code\na\ncode\nb", "line 3: the heading is repeated"),
        ('code\n"a\nb', "line 2: a quotation mark"),
        ("code\n" + "x" * 41, "more than 40 characters"),
        ("code\na\u200bb", "invisible character"),
        ("code\n" + "\n".join(map(str, range(10_001))), "at most 10,000 people"),
        ("code\n1,23457E+11", "line 2: '1,23457E.11' is a number .*format the column as text"),
        ("code,slot\na,#REF!", "line 2: the slot '#REF!' is a spreadsheet's error"),
        ("code,Slot #\na,#N/A", "line 2: the slot '#N/A' is a spreadsheet's error"),
        ("code,Slot #\na,1\nb,", "line 3: the slot must be a whole number"),
        ("code,Slot #,Slot nr\na,1,2", "either 'Slot #' or 'Slot nr'"),
        ("Subject ID,Participant No\n1,2", "head the right one 'code'"),
        ("Name,Code\nx,1\ny,2\nz,4\nCount,3", "line 5: 'Count' looks like a summary"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_roster_that_cannot_be_trusted_says_why(read, text, message):
    with pytest.raises(FileError, match=message):
        read(text)


def test_generated_codes_differ_and_read_back(read):
    codes = [new_code() for _ in range(5)]
    assert [row.code for row in read("\n".join(["code", *codes])).values()] == codes


def test_a_column_of_names_is_never_taken_for_the_codes(read):
    with pytest.raises(FileError, match="head the right one 'code'"):
        read("ID,Participant\nP01,Some Name\n")


@pytest.mark.parametrize(
    "text",
    [
        "Participant No,Participant\n1,Given Family\n2,Other Person",
        "Participant No,Participant\n1,Ann\n2,Li",
        "No,Participant\n1,Given Family",
        "Participant,Name\nGiven,Family",
        "Participant\nP01\nGiven Family",
        "Participant\ngiven.family",
        "Participant\nGIVEN",
        "Participant\n王伟",
        "Participant\nP01 Given Family",
        'ID\n"Family, G."',
        "Subject ID\nअनु शर्मा",
        "Participant ID\nSeán O'Neil-Day",
    ],
)
def test_names_under_a_heading_that_allows_them_bring_a_question(read, text):
    with pytest.raises(FileError, match=r"line \d: .*Which column holds the codes"):
        read(text)


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("Participant,Name\nP01,Given Family\nP02,Other Person", ["P01", "P02"]),
        ("No,Participant\n1,AB\n2,CD", ["AB", "CD"]),
        ("Participant\nParticipant 1\nParticipant 2", ["Participant 1", "Participant 2"]),
        ("Participant\nParticipant A\nParticipant B", ["Participant A", "Participant B"]),
        ("Subject ID,Name\n7,Given Family", ["7"]),
        ("Participant No,Name\n7,Given Family", ["7"]),
        ("ParticipantID\n7", ["7"]),
        ("Code,Participant,ID\n7,Given Family,8", ["7"]),
        ("Codes\nID,Name\n7,x", ["7"]),
        ("code\n12E3\n#7\nSUM1\nTOTAL-02", ["12E3", "#7", "SUM1", "TOTAL-02"]),
        ("code,surname,level\n7,Sum,Average\n1,Count2,Max", ["7", "1"]),
    ],
)
def test_a_plain_roster_is_read_without_a_warning(roster, text, codes):
    found = roster(text)
    assert ([row.code for row in found.listings.values()], found.doubts) == (codes, [])


@pytest.mark.parametrize(
    "form",
    [
        *("{} #", "{}#", "# {}", "{} nr", "{}s", "{}-No.", "{}No", "{} (no.)", "{}:", "{} №"),
        *("{}\xa0", "{}\xa0no", "\u200b{}", "{}\u200bnr", "{}\u202fn°", "{}\u2013No", "{}_ID"),
    ],
)
def test_a_numbered_heading_is_understood(read, form):
    headings = ",".join(form.format(word) for word in ("Code", "Slot", "Computer"))
    assert read(f"{headings}\nP01,2,3\nP02,1,4") == {
        1: Listing("P02", 1, 4),
        2: Listing("P01", 2, 3),
    }


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        *(
            (f"code,{heading}\nP1,2", f"{heading!r} is ignored")
            for heading in ("Time slot", "Solt", "Assigned slot", "PC", "Seat", "Compter", "Order")
        ),
        ("code,Slots\nP1,10:30", "'Slots' is ignored"),
        ("code,Computer #\nP1,left", "'Computer #' is ignored"),
        ("code,Slot,Slot #\nP1,1,2", "from 'Slot', and 'Slot #' is ignored"),
        ("Participant No,Participant\n1,P1", "from 'Participant', and 'Participant No' is ignored"),
        ("ID,Subject code\nP1,CS101", "from 'ID', and 'Subject code' is ignored"),
        ("ID,Study code\nP1,X7", "from 'ID', and 'Study code' is ignored"),
        ("code\nP1\n001\n1", "'001' on line 3 and '1' on line 4"),
        ("code\nP1\nP-01", "'P1' on line 2 and 'P-01' on line 3"),
        ("code\nP1\n1.0\n1", "'1.0' on line 3 and '1' on line 4"),
        ("code\nP1\nP2\nYhteensä", "line 4: 'Yhteensä' is unlike the other codes"),
        ("code\nP1\nBlue Fox", "line 3: 'Blue Fox' may be a name"),
        ("ID\nP1\nGiven", "line 3: 'Given' may be a name"),
        ("code\nP1\n01-Feb", "line 3: '01-Feb' looks like a date"),
        ("A7\ncode\nP1", "line 1: 'A7' is above the heading"),
    ],
)
def test_what_may_not_be_meant_is_read_with_a_warning(roster, text, warning):
    found = roster(text)
    (doubt,) = found.doubts
    assert warning in doubt
    assert found.listings[1] == Listing("P1", 1, None)


NO_CODES = {
    "delete this row": [
        *("Total", "SUM", "Total: 3", "Total (3)", "Count", "Grand total", "Group A Total"),
        *("Total participants", "Summe", "n = 3", "3 participants", "N/A", "-"),
    ],
    "spreadsheet's error": [
        "#N/A",
        "#REF!",
        "#NV",
        "#WERT!",
        "####",
        "#DIV/0!",
        "#NAME?",
        "Err:502",
    ],
    "format the column as text": ["1.23457E+11", "1,23457E+11", "1E+11", "2.00e-14"],
    "e-mail address": ["given.family7@example.org"],
}


@pytest.mark.parametrize(
    ("cell", "fix"), [(cell, fix) for fix, cells in NO_CODES.items() for cell in cells]
)
def test_what_is_no_code_is_refused_with_its_line_and_fix(read, cell, fix):
    with pytest.raises(FileError, match=f"line 3: .*{fix}"):
        read(f"Code;Name\nP01;a\n{cell};3")


def test_every_faulty_row_is_reported_at_once(read):
    with pytest.raises(FileError) as caught:
        read("code\n#N/A\nP1\np1\nTotal")
    lines = [problem.cause.split(", line ")[1][0] for problem in caught.value.problems]
    assert lines == ["2", "4", "5"]


def workbook():
    with zipfile.ZipFile(raw := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "x" * 1_100_000)
    return raw.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be")),
        workbook(),
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16),
    ],
    ids=["UTF-16", "no mark", "big-endian", "xlsx or ods", "xls"],
)
def test_another_kind_of_file_is_told_how_to_be_saved(read, content):
    with pytest.raises(FileError, match=r"Save As.*CSV UTF-8"):
        read(content)


def test_the_columns_used_and_ignored_are_told(roster):
    assert roster("Name,Code,Slot #,,\nx,P1,1,y,").summary == (
        "Roster: codes from 'Code' and slots from 'Slot #'. Ignored columns: 'Name' and 'column 4'."
    )


def test_a_faulty_roster_stops_newcomers_but_nobody_who_has_begun(open_study, tmp_path):
    (tmp_path / "r.csv").write_text("code\nP1\nP2\n")
    study = open_study(write(tmp_path, lab={"roster": "r.csv"}))
    study.admit(LIVE)
    (tmp_path / "r.csv").write_text("code\nP1\nP2\nTotal\n")
    with pytest.raises(StudyError, match="line 4"):
        study.admit(LIVE)
    assert study.admit("P1").participant.slot == 1


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Code,Group\nP1,control\nP2,treatment\n", "a slot decides the group"),
        ("Code\nP01\nPO1\n", "PO1"),
        ("Code\nP01\n\N{CYRILLIC CAPITAL LETTER ER}01\n", "P01"),
    ],
)
def test_a_column_of_groups_and_codes_that_look_alike_are_pointed_out(tmp_path, text, doubt):
    (file := tmp_path / "roster.csv").write_text(text, "utf-8")
    (said,) = read_roster(file, 1).doubts
    assert doubt in said
