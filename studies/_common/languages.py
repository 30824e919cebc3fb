"""Finding and reading the languages: gettext's PO files, Tandem's own and a lab's."""

import contextlib
import functools
import gettext
import io
import re
import string
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from tandem.games._language import ENGLISH, PROTOCOL, Language
from tandem.studies._common.errors import FileError
from tandem.studies._common.folders import data_folder, default_path
from tandem.studies._common.reading import read_text
from tandem.studies._common.writing import write_bytes

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog, Message

SHIPPED_LANGUAGES = Path(str(files("tandem.resources") / "languages"))
MODEL_TRANSLATED = "model-translated"  # in a file's Last-Translator

_CODE = re.compile(r"[a-z]{2,3}(_[a-z0-9]{2,8}){0,2}")
_LINE = re.compile(r'(#.*|(msg(ctxt|id|id_plural|str(\[\d\])?)\s+)?"([^"\\]|\\.)*+")?')
_QUOTES = '. A text stands between quotes, and has \\" for one within it'
_LARGEST = 2_000_000
_Messages = dict[tuple[str, str], tuple[str, ...]]


def language_code(typed: str) -> str:
    """In the one spelling that protocols store. Raises ValueError."""
    code = typed.strip().lower().replace("-", "_")
    if code != ENGLISH.code:
        locale_of(code)
    return code


def locale_of(code: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    with contextlib.suppress(UnknownLocaleError, ValueError):
        if _CODE.fullmatch(code):
            return Locale.parse(code)
    raise ValueError(f"{code[:20]!r} is not the code of a language, such as de, es, zh or pt-BR")


def own_languages() -> Path:
    return data_folder() / "languages"


def _files(beside: Path | None) -> Iterator[tuple[str, Path]]:
    """Each with its code. A later file corrects an earlier one."""
    for folder in filter(None, [SHIPPED_LANGUAGES, own_languages(), beside]):
        for path in sorted(folder.glob("*.[pP][oO]")):
            with contextlib.suppress(ValueError):
                yield language_code(path.stem), path


def language_names(beside: Path | None = None) -> dict[str, str]:
    """By code, each in its own words."""
    codes = sorted({code for code, _ in _files(beside)} - {ENGLISH.code})
    return {ENGLISH.code: ENGLISH.name} | {code: _name(code) for code in codes}


def _name(code: str) -> str:
    name = locale_of("zh_hans" if code == "zh" else code).display_name or code
    return name[0].upper() + name[1:]


def _code_of(typed: str) -> str:
    try:
        return language_code(typed)
    except ValueError as error:
        raise FileError(str(error)) from None


def _paths(code: str, beside: Path | None) -> list[Path]:
    locale = locale_of(code)
    # Simplified Chinese is no stand-in for Traditional.
    codes = {code} if locale.script == "Hant" else {locale.language, code}
    return [path for one in sorted(codes) for known, path in _files(beside) if known == one]


def find_language(typed: str, beside: Path | None = None) -> Language:
    """`beside` is a protocol's folder. A region, as in de-AT, adds its own file and numbers."""
    code = _code_of(typed)
    if code == ENGLISH.code and code not in dict(_files(beside)):
        return ENGLISH
    from babel.numbers import get_decimal_symbol, get_group_symbol

    locale, paths = locale_of(code), _paths(code, beside)
    if not paths and locale.language != ENGLISH.code:
        raise FileError(
            f"there is no translation for {code!r}: use one of "
            f"{', '.join(language_names(beside))}, "
            f"or begin one with `tandem languages {code} --write`"
        )
    messages: _Messages = {}
    form, by_model = ENGLISH.plural_form, set[tuple[str, str]]()
    for path in paths:
        catalogue = read_catalogue(path, locale)
        messages |= (own := _translations(catalogue, path))
        checked = MODEL_TRANSLATED not in catalogue.last_translator
        by_model = by_model - own.keys() if checked else by_model | own.keys()
        try:
            (form := gettext.c2py(catalogue.plural_expr))(0)
        except (ValueError, ZeroDivisionError) as error:
            raise FileError(f"{path}: its Plural-Forms cannot be used: {error}") from None
    point, thousands = get_decimal_symbol(locale), get_group_symbol(locale)
    return Language(code, _name(code), bool(by_model), messages, form, point, thousands)


def read_catalogue(path: Path, locale: "Locale") -> "Catalog":
    return _parsed(read_text(path, "translation", _LARGEST), path, locale)


@functools.lru_cache(maxsize=8)  # a study reads its language at every step
def _parsed(text: str, path: Path, locale: "Locale") -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    if (place := text.find("\N{REPLACEMENT CHARACTER}")) >= 0:
        number = text.count("\n", 0, place) + 1
        raise FileError(f"{path}, line {number}, is not in UTF-8: save the file as that")
    for number, line in enumerate(text.split("\n"), 1):
        if not _LINE.fullmatch(line.strip()):  # Babel would cut a letter for a missing quote
            shown = line.strip()[:60]
            raise FileError(f"{path}, line {number}, is not as in a PO file: {shown}{_QUOTES}")
    try:
        return read_po(io.StringIO(text), locale, abort_invalid=True)
    except PoFileError as error:
        cause = f"line {error.lineno + 1}, is not as in a PO file: {error.line.strip()[:60]}"
        raise FileError(f"{path}, {cause}") from None
    except (ValueError, LookupError) as error:
        raise FileError(f"{path} is not a sound PO file: {error}") from None


def _every_message() -> list["Message"]:
    """Each of Tandem's own files has them all."""
    return [one for one in read_catalogue(SHIPPED_LANGUAGES / "de.po", locale_of("de")) if one.id]


def _key(message: "Message") -> tuple[str, str]:
    return message.context or "", forms_of(message.id)[0]


def untranslated(language: Language) -> int:
    if language.code.partition("_")[0] == ENGLISH.code:
        return 0
    return sum(_key(message) not in language.messages for message in _every_message())


def unknown_messages(language: Language) -> list[str]:
    """Those that a lab has translated and Tandem never says, as after a slip in the English."""
    if not language.messages:  # so that a study in English reads no catalogue
        return []
    known = {*map(_key, _every_message())}
    return [key[1] for key in language.messages if key not in known and key[0] != PROTOCOL]


def write_language(typed: str) -> Path:
    """A file for a lab to edit: every message, with the translations that there are so far."""
    from babel.messages import Catalog

    code = _code_of(typed)
    path = dict(_files(None)).get(code)
    if path and path.parent == own_languages():
        raise FileError(f"{path} exists already: edit that")
    known = find_language(code) if _paths(code, None) else ENGLISH
    translator = MODEL_TRANSLATED if known.by_model else "a lab"
    catalogue = Catalog(locale_of(code), last_translator=translator, fuzzy=False)
    catalogue.header_comment = "# Tandem's messages. docs/languages.md explains this file."
    for message in _every_message():
        said = known.messages.get(_key(message), ("",) * catalogue.num_plurals)
        forms = said if message.pluralizable else said[0]
        catalogue.add(message.id, forms, message.locations, context=message.context)
    write_bytes(path := default_path(f"languages/{code}.po"), po_text(catalogue).encode())
    return path


def po_text(catalogue: "Catalog") -> str:
    """Without Babel's blank headers, or its flags: it takes any % for a field."""
    from babel.messages.pofile import write_po

    write_po(content := io.BytesIO(), catalogue, width=0)
    noise = '#,|"(?:Report-Msgid|POT-Creation|PO-Revision|Language-Team|Generated-By|Project-Id)'
    return re.sub(f"(?m)^(?:{noise}).*\n", "", content.getvalue().decode())


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _translations(catalogue: "Catalog", path: Path) -> _Messages:
    """As in gettext, one that is blank or marked as fuzzy is left out."""
    messages = {}
    for message in catalogue:
        if message.id and any(forms := forms_of(message.string)) and not message.fuzzy:
            if fault := _fault(message):
                raise FileError(f"{path}, line {message.lineno}: the translation {fault}")
            messages[_key(message)] = forms
    return messages


def _fields(text: str) -> set[str]:
    parts = string.Formatter().parse(text)
    return {
        "{" + name + f"!{conversion}" * bool(conversion) + f":{spec}" * bool(spec) + "}"
        for _, name, spec, conversion in parts
        if name is not None
    }


def _fault(message: "Message") -> str:
    """A plural form may spell its number out. Any other text must keep every field."""
    if not all(forms_of(message.string)):
        return "lacks one of its plural forms"
    if message.context == PROTOCOL:  # these have no fields, so braces are only braces
        return ""
    try:
        wanted = _fields(forms_of(message.id)[-1])
        given = [_fields(form) for form in forms_of(message.string)]
    except ValueError:
        return "has a brace without its partner"
    if extra := set().union(*given) - wanted:
        return f"has {min(extra)}, which the English does not have"
    if missing := wanted.difference(*given):
        return f"lacks {min(missing)}"
    return ""
