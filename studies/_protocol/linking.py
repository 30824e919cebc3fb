"""The other files that a protocol names. Its text is made to stand without them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import tomlkit

from tandem.engine._mcts.warming import ready
from tandem.games import UnknownGameError
from tandem.games._core.state import Game, find_game
from tandem.games._gdl.source import SUFFIXES
from tandem.studies._common.errors import FileError, Problem, ProtocolError
from tandem.studies._common.reading import read_text
from tandem.studies._common.toml.partial import sound_part
from tandem.studies._common.toml.syntax import key_of, plain_key, table_of
from tandem.studies._match.own_adviser import hash_of
from tandem.studies._match.saved import read_player
from tandem.studies._protocol.faults import table_faults
from tandem.studies._protocol.model import FORMAT, Design
from tandem.studies._protocol.named_tables import NAMED
from tandem.studies._protocol.position_file import read_positions

_COPIES = {"positions": "rows", "code": "sha256"}


def linked(path: Path) -> tuple[str, dict[Game, str]]:
    """The text, and for each rule sheet the path that stood in its place.

    A saved player's weights, the rows of a file of positions and the hash of an adviser's file are
    copied in. A sheet's path becomes its name, which its content decides. So a change to any of
    these files is a change to the protocol.
    """
    text, sheets = read_text(path, "protocol"), {}
    table = table_of(text, str(path), FORMAT)
    opponent = table.get("opponent")
    player = opponent.get("engine") if isinstance(opponent, dict) else None
    if not (_ends_with(player, ".toml") or any(_sheet_paths(table)) or any(_links(table))):
        return text, {}
    document, broken = tomlkit.parse(text), dict[str, str]()
    for place, holder, key in list(_sheet_paths(document)):
        typed = str(holder[key]).strip()
        try:
            game = find_game(path.parent / typed)
        except UnknownGameError as error:
            broken[place] = str(error)
        else:
            holder[key], sheets[ready(game)] = game.name, typed
    if _ends_with(player, ".toml"):
        try:
            saved = read_player(path.parent / str(player).strip())
        except FileError as error:
            broken["opponent.engine"] = str(error)
        else:
            section = document[key_of(document, "opponent")]
            section[key_of(section, "engine")] = "evolved"
            section[key_of(section, "weights")] = list(saved.weights)
            section.setdefault(key_of(section, "depth"), saved.depth)
    design = table_of(tomlkit.dumps(document), str(path), FORMAT).get("design")
    games = getattr(sound_part(Design, design, tuple(sheets)), "games", ())
    for place, section, key in _links(document):
        try:
            _fill_in(section, key, path.parent, games)
        except FileError as error:
            broken[place] = str(error)
    text = tomlkit.dumps(document)
    if broken:
        named = {*broken, *(f"{place}[1]" for place in broken)}  # one will do for a list of one
        faults = table_faults(table_of(text, str(path), FORMAT), tuple(sheets))
        others = [fault for fault in faults if fault.key not in named]
        raise ProtocolError(str(path), [*(Problem(*one) for one in broken.items()), *others])
    return text, sheets


def unlinked(text: str) -> str:
    """Without what `linked` has copied in from positions and advisers, which keep their files."""
    document = tomlkit.parse(text)
    for _, section, key in _links(document):
        section.pop(_COPIES[key], None)
    return tomlkit.dumps(document)


def _fill_in(section: Any, key: str, folder: Path, games: Sequence[Game]) -> None:
    typed = str(section[key_of(section, key)]).strip()
    if key == "code" and ":" in typed:
        section["sha256"] = hash_of(folder / typed.rpartition(":")[0])
    elif key == "positions" and games:
        rows = tomlkit.array()
        rows.extend(read_positions(folder / typed, games))
        section["rows"] = rows


def _links(document: Any) -> Iterator[tuple[str, Any, str]]:
    """Each key that names such a file: its place in a message, its table, and its plain name."""
    sections = [("adviser", document.get(key_of(document, "adviser")))]
    for among in NAMED:
        entries = document.get(key_of(document, among))
        if isinstance(entries, dict):
            sections += [(f"{among}.{plain_key(name)}", entries[name]) for name in entries]
        elif isinstance(entries, list):
            sections += [(f"{among}[{n}]", entry) for n, entry in enumerate(entries, 1)]
    for place, section in sections:
        key = "positions" if place.startswith("trials") else "code"
        typed = section.get(key_of(section, key)) if isinstance(section, dict) else None
        if isinstance(typed, str) and typed.strip():
            yield f"{place}.{key}", section, key


def _ends_with(value: object, *suffixes: str) -> bool:
    return isinstance(value, str) and value.strip().lower().endswith(suffixes)


def _sheet_paths(
    holder: Any, of_games: bool = False, at: str = ""
) -> Iterator[tuple[str, Any, Any]]:
    """Each as its place in a message, a table or a list, and its key there."""
    keys = list(holder) if isinstance(holder, dict) else range(len(holder))
    for key in keys:
        names_games = plain_key(key) in ("game", "games") if isinstance(key, str) else of_games
        place = f"{at}.{plain_key(key)}" if isinstance(key, str) else f"{at}[{key + 1}]"
        if names_games and _ends_with(holder[key], *SUFFIXES):
            yield place.lstrip("."), holder, key
        elif isinstance(holder[key], dict | list):
            yield from _sheet_paths(holder[key], names_games, place)
