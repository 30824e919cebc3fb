"""Bring the files in resources/languages up to date with the English messages.

Translations of messages that have gone are dropped. It lists those that are still to be written.
"""

import ast
import itertools
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages import Catalog

from tandem.games._core.catalogue import NO_RULES, SHEET_SUMMARY, entries
from tandem.games._core.state import find_game
from tandem.games._gdl.source import SHIPPED
from tandem.games._language import ERROR, PROTOCOL, SIDE, lines_of
from tandem.studies._common.languages import (
    SHIPPED_LANGUAGES,
    forms_of,
    locale_of,
    po_text,
    read_catalogue,
)
from tandem.studies._protocol.review import PLACEHOLDER

ROOT = Path(__file__).parents[1]

# Where the errors arise that a participant or a player can meet.
_ERRORS = (
    "engine/_advice/cooperation.py",
    "engine/_mcts/steering.py",
    "games/_builtin/**/*.py",
    "games/_core/setting_up.py",
    "games/_core/state.py",
    "games/_kernel/grid.py",
    "studies/_common/reading.py",
    "studies/_match/isolation.py",
    "studies/_match/notation.py",
    "studies/_play/records.py",
    "studies/_play/referee.py",
    "studies/_play/review.py",
    "studies/_protocol/questions.py",
    "studies/_sessions/session.py",
    "studies/_store/database.py",
    "studies/_store/visits.py",
)
_PLAYERS_FILE = "record of a game"  # the kind that those errors name, for a player
_NOT_SHOWN = {"Field", "compile", "exception", "execute", "fullmatch", "search", "sub", "TypeError"}
# SQL, types, and the words of a board in text, which are typed in English.
_NO_ERROR = re.compile(r"\s*[A-Z]{4}|\w+ = |list\[|in (any|the) board|at move|\{0\} to move")
_PROTOCOL_KEYS = {
    "title", "text", "choices", "introduction", "instructions", "low_label", "high_label",
}  # fmt: skip


class Message(NamedTuple):
    context: str
    english: tuple[str, ...]  # the singular and the plural, if it has both
    file: Path


def messages() -> Iterator[Message]:
    for folder in ("app", "engine", "games", "studies"):
        for file in sorted((ROOT / folder).rglob("*.py")):
            yield from _in_calls(file)
    yield from _of_games()
    for file in sorted((ROOT / "resources/protocols").glob("*.toml")):
        keys = None if file.stem == "texts" else _PROTOCOL_KEYS
        yield from _in_texts(PROTOCOL, _values(_table(file), keys), file)
    for file in sorted(itertools.chain.from_iterable(map(ROOT.glob, _ERRORS))):
        source = file.read_text("utf-8").replace("{what}", _PLAYERS_FILE)
        yield from (Message(ERROR, (text,), file) for text in _errors(ast.parse(source)))


def _in_calls(file: Path) -> Iterator[Message]:
    calls = (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = [str(one.value) for one in call.args if isinstance(one, ast.Constant)]
        name = call.func.id if isinstance(call.func, ast.Name) else ""
        if name == "tr" and isinstance(call.args[0], ast.Constant):
            yield Message("".join(texts[1:]), (texts[0],), file)
        elif name == "trn":
            yield Message("", (texts[0], texts[1]), file)


def _of_games() -> Iterator[Message]:
    resources = ROOT / "resources"
    catalogue = resources / "games.toml"
    for name in (*_table(catalogue), *SHIPPED):
        about = entries().get(name) or find_game(name).about
        texts = [about.title, about.summary, about.description or about.rules_text]
        page = resources / (f"sheets/{name}.look.toml" if name in SHIPPED else f"rules/{name}.md")
        yield from _in_texts("", texts, page)
        yield from _in_texts(SIDE, about.sides, catalogue)
        yield Message(ERROR, (about.notation,), catalogue)
    yield from _in_texts("", [SHEET_SUMMARY, NO_RULES], ROOT / "games/_core/catalogue.py")
    for file in (resources / "rules/diagrams.toml", *sorted(resources.glob("lessons/*.toml"))):
        yield from _in_texts("", _values(_table(file), {"caption", "text", "done"}), file)


def _table(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text("utf-8"))


def _values(value: Any, keys: set[str] | None, key: str = "") -> Iterator[str]:
    """The texts under these keys, at any depth. With None, all."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _values(inner, None if name == "texts" else keys, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _values(inner, keys, key)
    elif isinstance(value, str) and (keys is None or key in keys):
        yield value


def _in_texts(context: str, texts: Any, file: Path) -> Iterator[Message]:
    for text in texts:
        for _, line in lines_of(text):
            if re.search("[A-Za-z]", line) and PLACEHOLDER not in line:
                yield Message(context, (line,), file)


def _errors(node: ast.AST) -> Iterator[str]:
    """Every text of several words that is no docstring, with numbered fields for its values."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in _NOT_SHOWN:
        return
    if isinstance(node, ast.JoinedStr | ast.Constant):
        fields = itertools.count()
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        text = "".join(
            str(part.value) if isinstance(part, ast.Constant) else f"{{{next(fields)}}}"
            for part in parts
        )
        if re.search(r"[a-z]{2}\S* \S+ \S", text) and not _NO_ERROR.match(text):
            yield text
    else:
        for child in ast.iter_child_nodes(node):
            yield from _errors(child)


def updated(path: Path) -> Catalog:
    old = read_catalogue(path, locale := locale_of(path.stem))
    new = Catalog(
        locale, last_translator=old.last_translator, fuzzy=False,
        header_comment=old.header_comment,
    )  # fmt: skip
    for context, english, file in messages():
        key = english if english[1:] else english[0]
        known = old.get(english[0], context or None)
        blank = ("",) * new.num_plurals if english[1:] else ""
        kept = known.string if known and forms_of(known.id) == english else blank
        place = [(file.relative_to(ROOT).as_posix(), None)]
        new.add(key, kept, place, context=context or None)  # type: ignore[arg-type]
    return new


def main() -> None:
    for path in sorted(SHIPPED_LANGUAGES.glob("*.po")):
        catalogue = updated(path)
        path.write_text(po_text(catalogue), "utf-8", newline="\n")
        blank = [one for one in catalogue if one.id and not all(forms_of(one.string))]
        print(f"{path.name}: {len(blank)} of {len(catalogue)} messages to translate")
        for message in blank[:20]:
            print(f"  {forms_of(message.id)[0]}")


if __name__ == "__main__":
    main()
