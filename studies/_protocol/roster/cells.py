"""What a roster's cell may hold in the place of a code: a name, a total, a spreadsheet's error."""

import itertools
import re
import unicodedata

from tandem.studies._protocol.roster.headings import visible

_ERROR = re.compile(
    r"#{2,}|#[^\d\s]\S*(?: \S+)?[!?]|Err:\d{3}"
    r"|#(?:N/[ABD]|N\.A\.|NV|ND|I/T|\u041d/\u0414|SAKNAS|PUUTTUU|YOK|HIÁNYZIK|BEZUG|GETTING_DATA"
    r"|REF|VALUE|NAME|NUM|ERROR|DIV/0|NENÍ_K_DISPOZICI)",
    re.IGNORECASE,
)
# Not 12E3, which may well be a code.
_SCIENTIFIC = re.compile(r"-?\d+(?:[.,]\d+E[+-]?|E\+)\d+", re.IGNORECASE)
_TOTAL = (
    r"(?:grand |sub-? ?)?totals?|sum|count|summe|gesamt(?:ergebnis|summe)?|insgesamt|anzahl"
    r"|totaal|totale|totalt|somme|suma|summa|razem|итого|всего|合計|合计|总计"
)
_PEOPLE = r"participants?|people|persons|subjects|rows|records|codes"
_SUMMARY = re.compile(
    rf"(?:{_TOTAL}|average|mean)(?: [^\W\d]+)*(?: ?[:=(].*| (?:- )?\d+(?: .*)?)?"
    rf"|.+ (?:total|count):?|n ?[=:] ?\d+|\d+ (?:{_PEOPLE})"
    rf"|(?:number of )?(?:{_PEOPLE}) ?[:=] ?\d*",
    re.IGNORECASE,
)
_BLANK = re.compile(r"[-\u2010-\u2015\u2212?.…_*= ]+|n/a|nan|null|<na>|tb[acd]", re.IGNORECASE)
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d(?:[ T].*)?|\d\d?([/.])\d\d?\1\d{2,4}"
    r"|\d\d?[-.] ?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:-\d+)?"
)
_NOT_NAMES = {"participant", "subject", "player", "user", "group", "test", "control", "id", "no"}


def whole_number(cell: str) -> int | None:
    number = re.fullmatch(r"(\d{1,6})(?:[.,]0{1,2})?", visible(cell[:40]))
    return int(number[1]) if number else None


def is_spreadsheet_error(cell: str) -> bool:
    return bool(_ERROR.fullmatch(cell[:60]))


def is_scientific(cell: str) -> bool:
    return bool(_SCIENTIFIC.fullmatch(cell[:60]))


def is_summary(cell: str) -> bool:
    return bool(_SUMMARY.fullmatch(visible(cell[:100])))


def is_total_label(cell: str) -> bool:
    return bool(re.fullmatch(rf"(?:{_TOTAL})(?: (?:{_PEOPLE}))? ?:?", cell[:60], re.IGNORECASE))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def why_no_code(cell: str) -> str:
    """Under whatever heading it stands. Empty if it may be a code."""
    typed = repr(cell[:40])
    if is_spreadsheet_error(cell):
        return (
            f"{typed} is a spreadsheet's error: mend the cell or widen its column, and save again"
        )
    if is_scientific(cell):
        return (
            f"{typed} is a number that a spreadsheet has shortened: format the column as text, "
            "and type the codes again"
        )
    if is_summary(cell):
        return f"{typed} looks like a summary, not a participant: delete this row"
    if _BLANK.fullmatch(cell[:60]):
        return f"{typed} stands for a missing code: type the code, or delete this row"
    if re.search(r"[^\s@]@[^\s@]+\.\w", cell[:300]):
        return f"{typed} is an e-mail address, which must not be stored: give each person a code"
    return ""


def is_full_name(code: str) -> bool:
    """Two words in a row, as in "Given Family", "Family, G." and "P01 Given Family"."""
    letters = "".join(one for one in code if not unicodedata.category(one).startswith("M"))
    parts = [re.sub(r"[-'\u2019]", "", part) for part in re.split(r"[ ,.()]+", letters)]
    names = [part if part.isalpha() and part.lower() not in _NOT_NAMES else "" for part in parts]
    pairs = itertools.pairwise(names)
    return any(one and other and len(one + other) > 3 for one, other in pairs)


def may_be_name(code: str) -> bool:
    """Anything that could be pronounced, unless it has a digit or is as short as ABC."""
    if is_full_name(code):
        return True
    if re.search(r"\d", code) or re.fullmatch("[A-Z]{1,3}|[a-z]{1,2}", code):
        return False
    parts = [part for part in re.split(r"[ _.-]+", code.lower()) if part not in _NOT_NAMES]
    vowels = any(len(part) > 1 and re.search("[aeiouy]", part) for part in parts)
    return vowels or any(one.isalpha() and not one.isascii() for one in code)


# Cyrillic and Greek letters whose capitals look like Latin ones.
_LOOKALIKES = str.maketrans("авекмнорстхαβεζηικμνορτυχ", "abekmhopctxabezhikmnoptyx")


def likeness(code: str) -> tuple[str, ...]:
    """The same for codes that a spreadsheet or a typist would confuse: 001 and 1, P-01 and PO1."""
    plain = re.sub(r"^(\d+)[.,]0+$", r"\1", visible(code).casefold().translate(_LOOKALIKES))
    plain = re.sub(r"o(?=o*\d)|(?<=\d)o", "0", plain)
    parts = re.findall(r"\d+|[^\d\s_'\u2010-\u2015-]+", plain)
    return tuple(str(int(part)) if part.isdecimal() else part for part in parts)
