import pytest

from tandem.games import load
from tandem.games._core import entries, illustrations
from tandem.studies._play import answers, exercises, start_of


def can_finish(exercise, state):
    """Whether every right move leads on to a right end of the turn."""
    right = [move for move, answer in answers(exercise, state).items() if answer.right]
    afters = (state.play(move) for move in right)
    return right and all(
        after.result or after.to_move != state.to_move or can_finish(exercise, after)
        for after in afters
    )


def can_fail(exercise, state):
    afters = (state.play(move) for move in state.legal_moves())
    return not all(answer.right for answer in answers(exercise, state).values()) or any(
        can_fail(exercise, after) for after in afters if after.to_move == state.to_move
    )


@pytest.mark.parametrize("name", entries())
def test_every_task_can_be_done_and_one_with_a_goal_can_be_failed(name):
    game = load(name)
    assert 3 <= len(exercises(game)) <= 6
    for exercise in exercises(game):
        state = start_of(game, exercise)
        assert can_finish(exercise, state), exercise.text
        if exercise.needs or exercise.avoids:
            assert can_fail(exercise, state), exercise.text


@pytest.mark.parametrize("name", entries())
def test_the_rules_have_a_diagram_with_marked_cells(name):
    pictures = illustrations(load(name).about)
    assert pictures
    for picture in pictures:
        assert picture.marked
        assert picture.diagram.rows == len(load(name).start().board)
        assert {len(row.split()) for row in picture.text.splitlines()} == {picture.diagram.columns}
