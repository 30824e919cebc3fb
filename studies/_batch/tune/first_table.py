"""A first table for a game that has none: the best of those that ask about one input."""

import contextlib
import itertools
import random
import sys
from collections.abc import Iterator

import numpy as np

from tandem.engine._fuzzy.reasoner import Reasoner
from tandem.games._kernel.record import Floats
from tandem.studies._batch.tune.python_game import MAX_TURNS, PythonGame
from tandem.studies._batch.tune.subject import Setting, fitness_of
from tandem.studies._batch.tune.tables_file import FORMAT, read_tables
from tandem.studies._common.errors import CodeError

_GAMES, _STEPS = 200, 5000  # of random play
_CANDIDATES = 128
_LISTED = 20  # numbers that get an entry
_SHARE = 0.03  # of a run's games, for each round of the choice


def first_table(game: PythonGame, setting: Setting) -> str:
    seen, refuses = _random_play(game, setting)
    words, dice = game.vocabulary, random.Random(0)
    varied = [name for name, column in zip(words.inputs, seen.T, strict=True) if np.ptp(column)]
    if not varied:
        raise CodeError("no input changes in random play, so the first table must be your own")
    pairs = list(itertools.permutations(words.decisions, 2)) or [
        (only, only) for only in words.decisions
    ]
    rules = list(itertools.product(varied, pairs))
    texts = [
        "\n".join(_lines(game, seen, varied, name, pair, refuses)) + "\n"
        for name, pair in dice.sample(rules, min(len(rules), _CANDIDATES))
    ]
    players = {text: Reasoner(read_tables(text, "the first table", words)) for text in texts}
    games = _SHARE * game.affordable(players[texts[0]], setting)

    def fitness(text: str, count: int) -> float:
        written = np.array([players[text].tables.written])
        return float(
            fitness_of(game.play(players[text], written, setting, range(count)), game.win).sum()
        )

    while texts[1:]:
        count = max(int(games / len(texts)), 2)
        texts = sorted(texts, key=lambda text: -fitness(text, count))[: len(texts) // 4 or 1]
    return texts[0]


def _random_play(game: PythonGame, setting: Setting) -> tuple[Floats, bool]:
    """The inputs that it met, a row each, and whether a decision was ever refused."""
    dice, decisions = random.Random(0), list(game.vocabulary.decisions)
    amounts, rows, refuses = dict.fromkeys(game.vocabulary.amounts, 0.5), list[Floats](), False
    for seed in itertools.takewhile(lambda _: len(rows) < _STEPS, range(_GAMES)):
        # A tuning reports a crash, with its decisions.
        with contextlib.redirect_stdout(sys.stderr), contextlib.suppress(Exception, SystemExit):
            episode = game.start(seed, dict(amounts), setting)
            for _ in range(MAX_TURNS):
                if episode.over():
                    break
                rows.append(episode.inputs())
                refuses |= not episode.act(dice.choice(decisions))
            episode.result()
    if not rows:
        raise CodeError("no game came to its first decision: tandem hunt will say why")
    return np.array(rows).clip(-1e12, 1e12), refuses


def _lines(
    game: PythonGame,
    seen: Floats,
    varied: list[str],
    asked: str,
    decisions: tuple[str, ...],
    refuses: bool,
) -> Iterator[str]:
    words = game.vocabulary
    yield "# A first table, to edit. The ranges are those that random play met."
    yield f"format = {FORMAT}"
    yield "\n[names]"
    yield f'# {asked} = "a_better_name"'
    yield "\n[inputs]"
    numbers = [name for name in dict.fromkeys([asked, *varied]) if name in words.numbers]
    for name in sorted(numbers[:_LISTED], key=words.inputs.index):
        column = seen[:, words.inputs.index(name)]
        low, left, right, high = (f"{v:.4g}" for v in np.percentile(column, [0, 25, 75, 100]))
        left, right = (low, high) if left == right else (left, right)
        yield f"{name} = {{ range = [{low}, {high}], peaks = [{left}, {right}] }}"
    refuses = refuses and len(words.decisions) > 1
    if refuses:
        yield from ("\n[weights]", *(f"{name} = 0.5" for name in words.decisions))
    if words.amounts:
        yield "\n[amounts]  # give each its true range"
        yield from (f"{name} = {{ range = [0, 1], value = 0.5 }}" for name in words.amounts)
    yield f'\n[tables]\nMAIN = """\n{asked:4}  decision'
    terms = ("LOW", "HIGH") if asked in words.numbers else ("no", "yes")
    for term, decision in zip(terms, decisions, strict=True):
        yield f"{term:{max(len(asked), 4)}}  {decision}{' else WHEN_REFUSED' * refuses}"
    yield '"""'
    if refuses:
        yield f'WHEN_REFUSED = """\ndecision\n{" & ".join(words.decisions)}\n"""'
