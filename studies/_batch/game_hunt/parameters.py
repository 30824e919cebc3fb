"""The parameters of a hunt in a game, and the files that Tandem reads on the game's behalf."""

import contextlib
import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tandem.games import TandemError
from tandem.games._core.state import as_typed, find_game
from tandem.studies._batch.adapters.interface import IN_TIME, NO_CRASH, GameSpec
from tandem.studies._batch.adapters.opening import PROGRAM, kind_of
from tandem.studies._batch.craft.books import open_book
from tandem.studies._batch.game_hunt.spec import (
    GAME_AGENTS,
    GAME_FEATURES,
    LOCK_STEP,
    GameHuntRequest,
    is_foreign,
)
from tandem.studies._batch.probe.checks import NEVER, REACH, function_of
from tandem.studies._common.command_lines import split_command
from tandem.studies._common.errors import FileError, HuntError
from tandem.studies._common.own_code import file_of
from tandem.studies._common.reading import read_text
from tandem.studies._common.toml.problems import checked
from tandem.studies._common.toml.syntax import table_of
from tandem.studies._common.toml.values import Listed, Number, Switch, TextLine, TomlSection, Whole
from tandem.studies._common.words import suggest

FORMAT = 1
_COPIES, _MOST_PRODUCTS = 20, 30  # of each ingredient in a crafting world; that are tried there


class _Prompt(TomlSection):
    text: TextLine = Field(min_length=1)
    answers: Annotated[tuple[TextLine, ...], Listed] = Field(default=(), max_length=1000)
    numbers: Annotated[tuple[Number, ...], Listed] = Field(default=(), max_length=100)
    odd: Switch = True


class _Prompts(TomlSection):
    prompts: tuple[_Prompt, ...] = Field(default=(), max_length=200)
    exit_statuses: Annotated[tuple[Whole, ...], Listed] = (0,)


@dataclass(frozen=True)
class Version:
    """A game, and the Python that runs it if that is not Tandem's."""

    game: str
    python: str | None = None


@dataclass(frozen=True)
class GameHuntParameters:
    version: Version
    reference: Version | None
    prompts: str | None
    added: tuple[str, ...]  # features, beside those that the game's adapter has
    skipped: tuple[str, ...]
    agent: str
    games: int | None  # in a block, like `seconds`. With neither, the usual budget applies
    seconds: float | None
    max_steps: int | None
    memory: int
    timeout: float
    seed: int
    folder: str  # in which paths are read


def parameters_for(request: GameHuntRequest) -> GameHuntParameters:
    if request.agent not in GAME_AGENTS:
        raise HuntError(f"--agent {request.agent} hunts a bot: for a game, use explore or random")
    added = [*map(_feature, request.features)]
    added += [_feature(prefix + text) for prefix, texts in _goals(request) for text in texts]
    skipped = tuple(map(_feature, request.skip))
    if needed := {NO_CRASH, IN_TIME}.intersection(skipped):
        raise HuntError(f"{min(needed)} cannot be skipped: no game can go on without it")
    reference = None
    if request.reference or request.reference_python:
        python = request.reference_python or request.python
        reference = _version(request.reference or request.game, python)
    elif LOCK_STEP in added:
        raise HuntError(f"{LOCK_STEP} needs --reference or --reference-python")
    if request.prompts and kind_of(request.game) != PROGRAM:
        raise HuntError("--prompts is for a text program, as in exec:./game")
    return GameHuntParameters(
        version=_version(request.game, request.python),
        reference=reference,
        prompts=str(request.prompts) if request.prompts else None,
        added=tuple(dict.fromkeys(added + [LOCK_STEP] * bool(reference))),
        skipped=skipped,
        agent=request.agent,
        games=request.games,
        seconds=request.seconds,
        max_steps=request.max_steps,
        memory=request.memory,
        timeout=request.timeout,
        seed=request.seed,
        folder=str(Path.cwd()),
    )


def _goals(request: GameHuntRequest) -> Sequence[tuple[str, Sequence[str]]]:
    return (REACH, request.reach), (NEVER, request.never)


def _feature(text: str) -> str:
    if function_of(text):
        return text
    if text.startswith((REACH, NEVER)):
        raise HuntError(f"a goal is FILE.py:FUNCTION, and not {text.partition(':')[2][:60]!r}")
    if (name := "-".join(text.lower().replace("_", " ").split())) not in GAME_FEATURES:
        fix = f"{suggest(name, GAME_FEATURES)} Your own is FILE.py:FUNCTION"
        raise HuntError(f"unknown feature {text[:40]!r} for a game: {fix}. A bot needs --target")
    return name


def _version(game: str, python: str | None) -> Version:
    kind = kind_of(game := game.strip())
    if kind == "class" and Path(game).suffix.lower() == ".py":
        raise HuntError(f"name the game's class too, as in {game}:Game")
    if kind == "native" and not is_foreign(game):
        try:
            game = as_typed(find_game(game))
        except TandemError as error:
            forms = "FILE.py:CLASS, gym:ID, pettingzoo:MODULE, openspiel:NAME, exec:PROGRAM"
            raise HuntError(f"{error}. A game may also be {forms} or startrek") from None
    if python is None:
        return Version(game)
    if kind in ("native", "sheet", PROGRAM):
        fix = "name its Python in the command" if kind == PROGRAM else "leave that out"
        raise HuntError(f"{game} cannot run under --python: {fix}")
    inside = Path(python).expanduser() / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    program = str(inside if inside.is_file() else Path(python).expanduser())
    program = program if os.sep in program or os.sep not in python else python
    if not shutil.which(program):
        raise HuntError(f"there is no Python at {python}: name the program, or its environment")
    return Version(game, program)


def spec_of(game: str, parameters: GameHuntParameters) -> GameSpec:
    folder, kind = parameters.folder, kind_of(game)
    if kind == PROGRAM:
        described = _Prompts()
        if parameters.prompts:
            text = read_text(Path(folder, parameters.prompts), "description of prompts")
            table = table_of(text, parameters.prompts, FORMAT)
            described = checked(_Prompts, table, parameters.prompts)
        for number, prompt in enumerate(described.prompts, 1):
            if not (prompt.answers or prompt.numbers or prompt.odd):
                raise FileError(f"{parameters.prompts}: prompts[{number}] has nothing to type")
        command = split_command(game.partition(":")[2], "exec:", "exec:./game")
        seeding = str(files("tandem.resources") / "seeding")
        return GameSpec(game, described.model_dump() | {"command": command, "seeding": seeding})
    if kind != "class":
        return GameSpec(game)
    beside = file_of(game, folder).with_suffix(".toml")
    return GameSpec(game, _amounts(beside) | _stock(beside))


def _amounts(tables: Path) -> dict[str, Any]:
    """For a class that `tune` takes. The file may as well be of another kind, or missing."""
    with contextlib.suppress(FileError, AttributeError, KeyError, TypeError):
        amounts = table_of(read_text(tables, "tables"), "", FORMAT)["amounts"]
        return {"amounts": {name: float(amount["value"]) for name, amount in amounts.items()}}
    return {}


def _stock(path: Path) -> dict[str, Any]:
    """For a class that `craft` takes: from the book beside it, or else from Tandem's."""
    try:
        book = open_book(path)
    except TandemError:
        book = open_book(None)
    products = list(book.recipes)[:_MOST_PRODUCTS]
    needed = (item for product in products for one in book.recipes[product] for item in one.needs)
    return {"stock": dict.fromkeys(needed, _COPIES), "products": products}
