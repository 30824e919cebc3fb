"""Programs that speak the Go Text Protocol, as players in batch runs.

They are no `PlayerKind`, so that no database or protocol can make Tandem run a command.
"""

import os
import queue
import time
import weakref
from collections.abc import Callable

from tandem.engine._common.errors import PlugInError, SettingsError
from tandem.engine._mcts.settings import MAX_SECONDS, Budget
from tandem.engine._players.spec import PlayerSpec
from tandem.games._core.state import Game, State, checked
from tandem.games._errors import IllegalMoveError
from tandem.studies._common.children import LineProgram, why_not_started
from tandem.studies._common.command_lines import command_line, split_command
from tandem.studies._match.engines import engine
from tandem.studies._match.loop import EnginePlayer, Player, Resignation, player_for

GTP = "gtp"
_STARTING_SECONDS = 60.0
_COLOURS = {"first": "black", "second": "white"}
_PASS = "pass"


def _words(command: str) -> list[str]:
    return split_command(command, f"{GTP}:", command_line(["gtp:gtp-rhino --level=3"]))


def entrant(game: Game, text: str, budget: Budget) -> PlayerSpec:
    """Any engine, or gtp:COMMAND."""
    kind, _, command = text.partition(":")
    if kind.strip().lower() != GTP:
        return engine(game, text, budget)
    _words(command)
    if game.sheet:
        raise SettingsError("a rule sheet's moves cannot be sent in GTP")
    return PlayerSpec(GTP, 1, {"command": command.strip()}, text)


def player_of(
    spec: PlayerSpec, game: Game, seed: int, stop: Callable[[], bool] = lambda: False
) -> Player:
    if spec.kind == GTP:
        return EnginePlayer(_GtpEngine(spec.parameters["command"], game, stop))
    return player_for(spec, game, seed, stop)


class _GtpEngine:
    """A process for one match."""

    def __init__(self, command: str, game: Game, stop: Callable[[], bool]) -> None:
        words = _words(command)
        self._name, self._stop, self._known = words[0], stop, game.start()
        try:
            self._program = LineProgram(words, os.curdir)
        except OSError as error:
            raise PlugInError(why_not_started(self._name, error)) from None
        weakref.finalize(self, self._program.end)
        board = self._known.board
        self._skips_i = bool(board) and len(board[0]) == 9  # GTP's ninth column is j
        self._ask("protocol_version", _STARTING_SECONDS)
        if game.name == "reversi":  # for programs that know several games
            self._ask("set_game Othello", optional=True)
        if board:
            self._ask(
                f"boardsize {len(board[0])}" + f" {len(board)}" * (len(board) != len(board[0]))
            )
        self._ask("clear_board")

    def choose(self, state: State) -> str:
        """Some programs pass by themselves and refuse to be told, so passes are never asked for."""
        for move in state.moves[len(self._known.moves) :]:
            vertex = move.replace("i", "j") if self._skips_i else move
            self._ask(f"play {_COLOURS[self._known.to_move]} {vertex}", optional=move == _PASS)
            self._known = self._known.play(move)
        if state.legal_moves() == [_PASS]:
            return _PASS
        answer = self._ask(f"genmove {_COLOURS[state.to_move]}").lower()
        if answer == "resign":
            raise Resignation(state.to_move)
        try:
            move = checked(state, answer.replace("j", "i") if self._skips_i else answer)
        except IllegalMoveError as error:
            after = " ".join(state.moves) or "no moves"
            raise PlugInError(f"{self._name} answered wrongly: {error} (after {after})") from error
        self._known = state.play(move)
        return move

    def _ask(self, command: str, seconds: float = MAX_SECONDS, optional: bool = False) -> str:
        self._program.say(command)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not self._stop():
            try:
                line = self._program.lines.get(timeout=0.05)
            except queue.Empty:
                continue
            if line is None:
                ended = f"{self._name} exited with status {self._program.end(grace=1)}"
                raise PlugInError(": ".join([f"{ended} at {command!r}", *self._program.last_words]))
            if line.startswith("?") and not optional:
                raise PlugInError(f"{self._name} refused {command!r}: {line[1:].strip()[:200]}")
            if line.startswith(("=", "?")):
                return line[1:].strip()
        self._program.end()
        raise PlugInError(f"{self._name} gave no GTP answer to {command!r} in time")
