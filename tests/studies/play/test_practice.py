from datetime import UTC, datetime, timedelta

import pytest

from tandem.games import load
from tandem.studies._play.practice import due_after, fresh_puzzle
from tandem.studies._play.review import nearly_best

START = datetime(2026, 1, 1, tzinfo=UTC)


def tries(*sittings):
    """Each is a day, and what was done after the position was shown."""
    return [
        (action, START + timedelta(day))
        for day, *actions in sittings
        for action in ("begun", *actions)
    ]


@pytest.mark.parametrize(
    ("sittings", "due"),
    [
        ([(0, "solved")], timedelta(1)),
        ([(0, "solved"), (1, "solved")], timedelta(4)),
        ([(0, "solved"), (1, "solved"), (5, "solved")], timedelta(12)),
        ([(0, "solved"), (0.5, "solved")], timedelta(1)),
        ([(0, "solved"), (1, "missed", "solved")], timedelta(1, minutes=10)),
        ([(0, "solved"), (1, "solved"), (4, "revealed"), (5, "solved")], timedelta(6)),
    ],
)
def test_a_mistake_returns_at_growing_intervals(sittings, due):
    assert due_after(tries(*sittings)) == START + due


@pytest.mark.parametrize("level", [1, 4])
def test_a_fresh_puzzle_has_few_right_moves_and_repeats_for_a_seed(light_referee, level):
    one, again, other = (fresh_puzzle(load("connect4"), level, n, lambda: False) for n in (1, 1, 2))
    assert one.positions[-1].moves == again.positions[-1].moves != other.positions[-1].moves
    analysis = one.analyses[len(one.positions) - 1]
    right = [stats for stats in analysis.moves if nearly_best(analysis, stats.move)]
    assert 0 < len(right) <= len(analysis.moves) / 2
