"""Every kind of reason, checked against the plain rules."""

import random
import re
from collections import Counter

import pytest

from tandem.engine._advice.tactics import reasons
from tandem.games import load
from tests.games.builtin.plain_rules import DIRECTIONS, PLAIN, cell_of, name
from tests.walks import after

POSITIONS = 2000
SEARCHES = 6  # of each kind in Pentago, where one takes the plain rules up to seconds
DEEP = {"double-threat", "forces-win", "allows-double-threat", "allows-forced-win", "threatens"}
EVERY_GAME = {"wins", "allows-win", "misses-win"}
LINES = EVERY_GAME | {"blocks", "double-threat", "allows-double-threat"}
DICE = {"wins", "loses", "captures", "makes-six", "safe", "exposes"}
MARBLES = {"makes-row", "breaks-row", "changes-nothing"}
MUST_MEET = {
    "tictactoe": LINES | {"threatens", "only-move", "forced", "draws"},
    "connect4": LINES | {"threatens", "only-move", "defends"},
    "connect4-8x6": LINES | {"threatens", "only-move"},
    "nineboard": LINES | {"sends", "makes-two", "blocks-two"},
    "reversi": {"wins", "forced", "takes-corner", "allows-corner", "forces-pass", "mobility"},
    "pentago": LINES | MARBLES | {"threatens"},
    "inverted-pentago": MARBLES | {"loses", "allows-win"},
    "cephalopod": DICE | {"allows-win", "allows-forced-win", "forces-win"},
    "cephalopod-steere": DICE,
    "tictacchess": EVERY_GAME | {"captures", "exposes", "blocks", "threatens"},
}


def played(plain, *moves):
    fields = {k: v.copy() if type(v) is dict else v for k, v in vars(plain).items()}
    plain = object.__new__(type(plain))  # much quicker than `copy`, and this runs millions of times
    plain.__dict__ = fields
    for move in moves:
        assert plain.winner is None
        plain.play(move)
    return plain


def forces(plain, side, turns, lately=None):
    """Whether `side` wins within the turn under way and `turns` - 1 more, of both players."""
    if plain.winner is not None or not turns:
        return plain.winner == side
    lately, wanted = {} if lately is None else lately, plain.mover == side
    key = turns, getattr(plain, "rotating", False)
    for move in sorted(plain.legal(), key=lambda move: move != lately.get(key)):
        then = played(plain, move)
        if forces(then, side, turns - (then.mover != plain.mover), lately) == wanted:
            lately[key] = move
            return wanted
    return not wanted


def turn_ends(plain):
    for then in (played(plain, move) for move in plain.legal()):
        goes_on = then.winner is None and then.mover == plain.mover
        yield from turn_ends(then) if goes_on else [then]


def wins_with(plain, move):
    if plain.winner is not None or move not in plain.legal():
        return False
    then = played(plain, move)
    return forces(then, plain.mover, int(then.mover == plain.mover))


class Case:
    """A move, and a method for each kind of reason that says whether it is true."""

    def __init__(self, state, plain, move):
        self.sides, self.before, self.move = state.game.about.sides, plain, move
        self.after, self.me, self.rival = played(plain, move), plain.mover, 1 - plain.mover
        self.rest = int(self.after.mover == self.me)

    def holds(self, reason):
        self.reason, self.text = reason, reason.text
        self.cells = [cell_of(cell) for cell in reason.cells]
        return getattr(self, reason.kind.replace("-", "_"))()

    def turn_over(self):
        """With the rotation that the sentence names."""
        own = re.search(r"(?:after|With) (\w\w[+-])", self.text)
        return played(self.after, own[1]) if own else self.after

    def loses_at_once(self, move):
        then = played(self.before, move)
        return forces(then, self.rival, 1 + (then.mover == self.me))

    def forced(self):
        return self.before.legal() == [self.move]

    def wins(self):
        return wins_with(self.before, self.move)

    def misses_win(self):
        return wins_with(self.before, self.reason.move) and not self.wins()

    def draws(self):
        return self.after.winner == "draw"

    def loses(self):
        return forces(self.after, self.rival, self.rest) and self.inevitable_if_said()

    def inevitable_if_said(self):
        return "every move" not in self.text or all(map(self.loses_at_once, self.before.legal()))

    def allows_win(self):
        named = wins_with(self.turn_over(), self.reason.move)
        return named and self.loses_at_once(self.move) and self.inevitable_if_said()

    def only_move(self):
        return [m for m in self.before.legal() if not self.loses_at_once(m)] == [self.move]

    def blocks(self):
        others = (played(self.before, m) for m in self.before.legal() if m != self.move)
        ends = (
            end for one in others for end in (turn_ends(one) if one.mover == self.me else [one])
        )
        threat = any(end.mover == self.rival and wins_with(end, self.reason.move) for end in ends)
        return threat and not self.loses_at_once(self.move)

    def defends(self):
        lost = [m for m in self.before.legal() if forces(played(self.before, m), self.rival, 3)]
        return self.move not in lost and 2 * len(lost) > len(self.before.legal())

    def threatens(self):
        won = [wins_with(end, self.reason.move) for end in turn_ends(self.after)]
        return 2 * sum(won) > len(won)

    def forces_win(self):
        return forces(self.turn_over(), self.me, 2)

    def double_threat(self):
        end = self.turn_over()
        named = re.findall(r"[a-i]\d(?:-[a-i]\d)?|\b\d\b", self.text.partition("win with")[2])
        replies = [one for one in turn_ends(end) if one.winner is None]
        enough = not named or all(any(wins_with(one, win) for win in named) for one in replies)
        return self.forces_win() and enough

    def allows_forced_win(self):
        line = re.findall(r"[a-i]\d(?:-[a-i]\d|x[nesw]+)?|\w\w[+-]|pass|\b\d\b", self.text)
        trap = played(self.after, *line)
        return self.reason.move in line and trap.mover == self.me and forces(trap, self.rival, 2)

    allows_double_threat = allows_forced_win

    def sends(self):
        free = self.after.legal()
        if not set(free) <= set(self.reason.cells) or len(self.cells) != 9:
            return False
        if can_win := any(wins_with(self.after, move) for move in free):
            return can_win and "where they have two in a row" in self.text
        thens = (played(self.after, move) for move in free)
        losing = sum(
            any(wins_with(then, m) for m in then.legal() if self.board_of(m) == then.target)
            for then in thens
        )
        return (f"{losing} of {len(free)} " if losing else f"with {len(free)} cell") in self.text

    @staticmethod
    def board_of(move):
        return tuple(index // 3 for index in cell_of(move))

    def frees(self):
        return all(cell in self.after.board for cell in self.cells)

    def row_holds(self, plain, owner):
        (a, b), (c, d), (e, f) = self.cells
        straight = (c - a, d - b) == (e - c, f - d) and (c - a, d - b) in DIRECTIONS
        owners = [plain.board[cell] for cell in self.cells if cell in plain.board]
        together = len({self.board_of(cell) for cell in self.reason.cells}) == 1
        return straight and together and owners == [owner] * 2 and self.move in self.reason.cells

    def makes_two(self):
        return self.row_holds(self.after, self.me)

    def blocks_two(self):
        return self.row_holds(self.before, self.rival)

    def taken(self, plain, move):
        """Whatever stood where the piece lands, or has gone from around it."""
        then, cell = played(plain, move), cell_of(move.partition("x")[0][-2:])
        return (
            set(plain.board) - set(then.board)
            if hasattr(plain, "pips")
            else {cell} & {*plain.board}
        )

    def dice_are_counted(self, plain, cells):
        counts = Counter(self.sides[plain.board[cell]] for cell in cells)
        said = {side: int(n) for n, side in re.findall(r"(\d) (\w+) dic?e", self.text)}
        return said == counts or not hasattr(plain, "pips")

    def captures(self):
        taken = self.taken(self.before, self.move)
        shown = (
            "shows" not in self.text or f"shows {self.after.pips[cell_of(self.move)]}" in self.text
        )
        return taken == set(self.cells) and self.dice_are_counted(self.before, taken) and shown

    def makes_six(self):
        return self.after.pips[cell_of(self.move)] == 6

    def safe(self):
        return all(cell_of(self.move) not in cells for cells in self.after.options().values())

    def exposes(self):
        reply = self.reason.move
        taken, then = self.taken(self.after, reply), played(self.after, reply)
        six = hasattr(then, "pips") and then.pips[cell_of(reply)] == 6
        mine = cell_of(self.move.partition("x")[0][-2:]) in taken
        return mine and self.dice_are_counted(self.after, taken) and six == ("six" in self.text)

    def takes_corner(self):
        return set(cell_of(self.move)) <= {0, 7}

    def allows_corner(self):
        return set(cell_of(self.reason.move)) <= {0, 7} and self.reason.move in self.after.legal()

    def forces_pass(self):
        return self.after.legal() == ["pass"]

    def mobility(self):
        counts = [len(played(self.before, m).places(self.rival)) for m in self.before.legal()]
        said = [int(number) for number in re.findall(r"\d+", self.text)]
        return (said[0], said[-1]) == (len(self.after.legal()), min(counts))

    def changes_nothing(self):
        return self.before.board == self.after.board

    def rows(self, plain):
        words = re.search(r"(three|four) (\w+)", self.text)
        held, length = plain.owned(self.sides.index(words[2])), 3 + (words[1] == "four")
        rows = (
            [(c + i * a, r + i * b) for i in range(length)] for c, r in held for a, b in DIRECTIONS
        )
        return [[name(cell) for cell in row] for row in rows if held.issuperset(row)]

    def makes_row(self):
        ends = re.findall(r"[a-f]\d", self.text)
        after, before = ([[r[0], r[-1]] for r in self.rows(p)] for p in (self.after, self.before))
        return ends in after and ends not in before

    def breaks_row(self):
        row = list(self.reason.cells)
        return row in self.rows(self.before) and row not in self.rows(self.after)


def positions(game):
    """Of random games, with the last ones of each, where most happens, all taken."""
    chooser = random.Random(game)
    while True:
        state, plain, seen = load(game).start(), PLAIN[game](), []
        while state.result is None:
            seen.append((state, plain, chooser.choice(state.legal_moves())))
            state, plain = state.play(seen[-1][2]), played(plain, seen[-1][2])
        yield from seen[:-20:5] + seen[-20:]


@pytest.mark.parametrize("game", PLAIN)
def test_every_reason_is_true_and_no_win_at_once_is_overlooked(game, request):
    met = Counter()
    sparing = "pentago" in game and not request.config.getoption("--thorough")
    for number, (state, plain, move) in zip(range(POSITIONS), positions(game), strict=False):
        case, given = Case(state, plain, move), reasons(state, move)
        kinds = {reason.kind for reason in given}
        for reason in given:
            met[reason.kind] += 1
            searched = reason.kind in DEEP | {"allows-win", "blocks", "only-move"}
            if not (sparing and searched and met[reason.kind] > SEARCHES):
                assert case.holds(reason), (state.moves, move, reason)
        if not sparing or number % 100 == 0:
            assert ("wins" in kinds) == case.wins(), (state.moves, move)
            losing = bool(kinds & {"allows-win", "loses"})
            assert losing == case.loses_at_once(move), (state.moves, move)
    assert MUST_MEET[game] <= set(met)


@pytest.mark.parametrize(
    ("game", "moves", "move", "kind", "named", "text"),
    [
        ("connect4", "4 1 4 1 4", "2", "allows-win", "4", "It lets red win with column 4."),
        ("connect4", "4 1 4 1 4", "4", "blocks", "4", "It blocks a win for red with column 4."),
        ("connect4", "4 1 4 1", "4", "threatens", "4", "It threatens to win with column 4."),
        ("connect4", "4 4 3", "3", "allows-double-threat", "2", "It lets red make a double"),
        ("connect4", "4 4 3 3", "5", "double-threat", "2", "with column 2 or column 6."),
        ("nineboard", "e5 d4 b2 e4 e2", "d5", "sends", None, "It sends crosses to the left board"),
        (
            "cephalopod",
            "a1 c1",
            "b1",
            "captures",
            None,
            "1 indigo die and 1 ivory die, and shows 2",
        ),
    ],
)
def test_a_reason_names_the_move_and_the_side(game, moves, move, kind, named, text):
    (reason,) = (one for one in reasons(after(game, moves), move) if one.kind == kind)
    assert text in reason.text
    assert reason.move == named


def test_playing_under_a_threat_is_no_block_when_avoided():
    state = after("connect4", "1 2 2 3 3 7 1 7 1 1 3")
    kinds = {move: {one.kind for one in reasons(state, move)} for move in state.legal_moves()}
    assert "allows-win" in kinds["4"]
    assert not any("blocks" in others for others in kinds.values())
