"""A made-up language, in which any English that is left stands out."""

import re

from babel.messages import Catalog

from tandem.studies._common.languages import (
    SHIPPED_LANGUAGES,
    forms_of,
    locale_of,
    own_languages,
    po_text,
    read_catalogue,
)

MADE_UP = "bg"  # it borrows this code, and its letters
_LETTERS = {letter: 0x430 + letter % 32 for letter in (*range(65, 91), *range(97, 123))}
# Tandem's name, and those on the keys, are the same in every language.
_UNIVERSAL = re.compile(r"Tandem|((Ctrl|Alt|Shift)\+)+\w+|PgUp|PgDown|Esc")


def made_up(text):
    return re.sub(r"\{.*?\}|(\w+)", lambda m: m[0].translate(_LETTERS) if m[1] else m[0], text)


def add_made_up_language():
    catalogue = Catalog(locale_of(MADE_UP), fuzzy=False)
    for one in filter(lambda one: one.id, read_catalogue(SHIPPED_LANGUAGES / "de.po", "de")):
        forms = tuple(map(made_up, forms_of(one.id)))
        catalogue.add(one.id, forms if one.pluralizable else forms[0], context=one.context)
    own_languages().mkdir(parents=True, exist_ok=True)
    (own_languages() / f"{MADE_UP}.po").write_text(po_text(catalogue), "utf-8")


def in_english(texts, besides=()):
    """Those that have a Latin word, or a number with a decimal point."""

    def rest(text):
        for word in besides:
            text = text.replace(word, "")
        return _UNIVERSAL.sub("", text)

    return sorted({text for text in texts if re.search(r"[A-Za-z]{2}|\d\.\d", rest(text))})
