"""The TOML file of a player made of weights."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tandem.engine._alphabeta.evaluator import Evaluator, features_of
from tandem.engine._common.errors import SettingsError
from tandem.studies._common.errors import FileError
from tandem.studies._common.reading import read_text
from tandem.studies._common.toml.problems import checked
from tandem.studies._common.toml.syntax import table_of
from tandem.studies._common.toml.values import NamedGame, TomlSection, Whole
from tandem.studies._common.words import suggest

FORMAT = 1
SQUARES = "squares"


class _Head(TomlSection):
    game: NamedGame
    depth: Annotated[Whole, Field(ge=1)] = 1


def layout(game: str, rich: bool) -> dict[str, list[str]]:
    """The file's sections and their keys, in the order of a player's weights."""
    features = features_of(game)
    if not rich:
        return {SQUARES: list(features.squares)}
    return {phase: [*features.squares, *features.others] for phase in features.phases}


def named_weights(player: Evaluator) -> dict[str, dict[str, float]]:
    sections = layout(player.game, player.rich).items()
    return {
        section: dict(zip(names, row, strict=True))
        for (section, names), row in zip(sections, player.by_phase, strict=True)
    }


def player_text(player: Evaluator, about: str) -> str:
    lines = [f"# {about}", f"format = {FORMAT}", f'game = "{player.game}"']
    lines.append(f"depth = {player.depth}  # plies that it looks ahead")
    for section, weights in named_weights(player).items():
        lines += ["", f"[{section}]", *(f"{name} = {weight!r}" for name, weight in weights.items())]
    return "\n".join([*lines, ""])


def read_player(path: Path) -> Evaluator:
    file = table_of(read_text(path, "saved player"), str(path), FORMAT)
    sections = {key: file.pop(key) for key in list(file) if isinstance(file[key], dict)}
    if "game" not in file:
        raise FileError(f"{path} is not a saved player: it names no game")
    head = checked(_Head, file, str(path))
    try:
        wanted = layout(head.game.name, rich=bool(sections) and SQUARES not in sections)
        _same_names(sections, list(wanted), f"{path}: ")
        weights: list[float] = []
        for section, names in wanted.items():
            _same_names(sections[section], names, f"{path}: {section}.")
            weights += (_number(sections[section][n], f"{path}: {section}.{n}") for n in names)
        return Evaluator(head.game.name, tuple(weights), head.depth)
    except SettingsError as error:
        raise FileError(f"{path}: {error}") from None


def _same_names(table: dict[str, Any], names: list[str], place: str) -> None:
    for name in table:
        if name not in names:
            raise FileError(f"{place}{name[:40]} is unknown: {suggest(name, names)}")
    for name in names:
        if name not in table:
            raise FileError(f"{place}{name} is missing")


def _number(value: Any, place: str) -> float:
    if type(value) not in (int, float) or abs(value) > 1e300:
        raise FileError(f"{place} must be a number, without quotes, not {value!r:.40}")
    return float(value)
