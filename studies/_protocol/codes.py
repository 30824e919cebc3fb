"""The codes that stand for participants, generated or typed."""

import secrets
import unicodedata

from tandem.studies._common.errors import StudyError

MAX_CODE = 40
# No vowels, so that no word is spelt, and nothing that looks like something else.
_LETTERS, _DIGITS = "CDFHJKMNPRTVWX", "34679"


def new_code() -> str:
    """One of 37 million. It starts with a letter, so a spreadsheet leaves it alone."""
    kinds = (_LETTERS, _LETTERS, _LETTERS, "-", _DIGITS, _LETTERS, _LETTERS, _LETTERS)
    return "".join(map(secrets.choice, kinds))


def clean_code(typed: str) -> str:
    code = " ".join(unicodedata.normalize("NFC", typed).split())
    if not code:
        raise StudyError("the code is blank")
    if len(code) > MAX_CODE:
        raise StudyError(f"the code {code[:MAX_CODE]!r}… has more than {MAX_CODE} characters")
    if "\ufffd" in code:
        raise StudyError(f"the code {code!r} is not in UTF-8: save the file as CSV UTF-8")
    if not code.isprintable():
        raise StudyError(f"the code {code!r} holds an invisible character: type it again")
    return code


def same_code(one: str | None, other: str | None) -> bool:
    return one is not None and other is not None and one.casefold() == other.casefold()
