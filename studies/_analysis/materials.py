"""What a study was run with, as files that can be shared."""

import json
import platform
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from importlib import metadata
from pathlib import PureWindowsPath
from typing import Any, TypeVar

import tomlkit

from tandem.engine._mcts.settings import SEARCH_VERSION
from tandem.studies._analysis.selection import Selection
from tandem.studies._protocol.linking import unlinked
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.trials import TrialsSection
from tandem.studies._protocol.writing import to_toml
from tandem.studies._reporting.csv_tables import csv_text
from tandem.studies._store.database import PROGRAM_VERSION

T = TypeVar("T")

_LIBRARIES = ("numpy", "scipy", "numba", "matplotlib")


class PathRemover:
    """Leaves only the file's name of each path that the protocols hold, wherever it is repeated."""

    def __init__(self, protocols: Sequence[FrozenProtocol]) -> None:
        paths = set()
        for protocol in protocols:
            advisers = protocol.adviser, *protocol.advisers
            paths |= {one.code.rpartition(":")[0] for one in advisers}
            for options in (one.options or "" for one in (protocol.opponent, *advisers)):
                paths |= {option.partition("=")[2].strip() for option in options.split(",")}
        longest_first = sorted((path for path in paths if re.search(r"[/\\]", path)), key=len)[::-1]
        self._paths = re.compile("|".join(map(re.escape, longest_first))) if longest_first else None

    def cleaned(self, value: T) -> T:
        """Of a text, or of all those within lists, dicts and dataclasses."""
        result: T = self._cleaned(value) if self._paths else value
        return result

    def _cleaned(self, value: Any) -> Any:
        if isinstance(value, str) and self._paths:
            return self._paths.sub(lambda path: PureWindowsPath(path[0]).name, value)
        if isinstance(value, dict):
            return {key: self._cleaned(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._cleaned(item) for item in value]
        if is_dataclass(value) and not isinstance(value, type):
            own = {one.name: self._cleaned(getattr(value, one.name)) for one in fields(value)}
            return replace(value, **own)
        return value


def materials(protocol: FrozenProtocol, remover: PathRemover) -> Iterator[tuple[str, str]]:
    """The names and texts of the protocol, its positions and its rule sheets."""
    folder, said = f"protocol-{protocol.id[:8]}", remover.cleaned(json.loads(protocol.content))
    names = dict[str, TrialsSection]()
    for trials, table in zip(protocol.trials, said.get("trials", ()), strict=True):
        name = table.get("positions", "")
        plain = re.fullmatch(r"(?i)\w[\w .-]*\.csv", name)
        if not plain or names.setdefault(name.lower(), trials).rows != trials.rows:
            name = table["positions"] = f"{trials.name}-positions.csv"
        yield f"{folder}/{name}", _positions(trials)
    text = unlinked(to_toml(FrozenProtocol.model_validate(said, context=protocol.games)))
    for game in protocol.games:
        if game.sheet:
            name = f"{game.name.partition('@')[0]}.kif"
            text = text.replace(
                f'"{game}"', tomlkit.string(f"{game.name[-12:]}/{name}").as_string()
            )
            yield f"{folder}/{game.name[-12:]}/{name}", game.sheet.text
    yield f"{folder}/protocol.toml", text


def _positions(trials: TrialsSection) -> str:
    rows = [
        {key: value if isinstance(value, str) else " ".join(value) for key, value in row}
        | {"moves": " ".join(row.moves) or "start"}
        for row in trials.rows
    ]
    return csv_text(tuple(rows[0]), rows)


def versions(selection: Selection, remover: PathRemover) -> str:
    played = Counter((one.game.name, one.lineup) for one in selection.played.values())
    facts = {
        "tandem": PROGRAM_VERSION,
        "search_version": SEARCH_VERSION,
        "python": platform.python_version(),
        "libraries": {name: metadata.version(name) for name in _LIBRARIES},
        "protocols": [{"version": one.version, "id": one.id} for one in selection.protocols],
        "referees": sorted(map(str, selection.gradings.referees(selection.regrade))),
        "engines": [
            {"game": game, "opponent": one.opponent, "adviser": one.adviser}
            | {"rules_version": one.rules_version, "search_versions": one.search_versions}
            | {"matches": count}
            for (game, one), count in played.items()
        ],
    }
    return json.dumps(remover.cleaned(facts), indent=2, ensure_ascii=False) + "\n"
