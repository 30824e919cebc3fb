"""Faults of a book itself: what can never be made, and loops that make something from nothing."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import dok_array

from tandem.games._crafting.book import Recipe, in_words
from tandem.studies._batch.craft.books import Book
from tandem.studies._batch.craft.results import BookFlaw
from tandem.studies._common.words import counted, listed

NEVER_MADE, FREE_LOOP = "never-made", "free-loop"
_MOST_LOOPS, _SHOWN = 20, 8
_TOLERANCE = 1e-7


def flaws_of(book: Book) -> tuple[BookFlaw, ...]:
    """Only a book that lists its raw items can be blamed for what cannot be made."""
    return (*(_never_made(book) if book.raw else ()), *_free_loops(book))


def doubts_of(book: Book) -> list[str]:
    if book.raw or not (items := [flaw["item"] for flaw in _never_made(book)]):
        return []
    return [
        f"{counted(len(items), 'item')} can never be made unless the world holds one that has a "
        f"recipe: {listed(items[:_SHOWN] + ['others'] * bool(items[_SHOWN:]))}. A book in TOML can "
        "list what the world holds, as `raw`."
    ]


def _never_made(book: Book) -> Iterator[BookFlaw]:
    found = (book.names - book.recipes.keys()) | book.made_otherwise
    had, ways = book.tech_tree(book.raw or found)
    for product, alternatives in book.recipes.items():
        if product not in ways and product not in book.made_otherwise:
            lacking = min(({*one.held, *one.stations} - had for one in alternatives), key=len)
            cause = f"It takes {listed(sorted(lacking))}, which cannot be had first."
            yield {"item": product, "kind": NEVER_MADE, "cause": cause}


def _free_loops(book: Book) -> Iterator[BookFlaw]:
    """A linear program seeks the fewest crafts that leave more of something and less of nothing."""
    recipes = [(product, one) for product, each in book.recipes.items() for one in each]
    rows = {item: row for row, item in enumerate(sorted(book.names))}
    gained = dok_array((len(rows) + 1, len(recipes)))  # of each item, and then of all together
    for column, (_, one) in enumerate(recipes):
        for item in one.needs + one.gives:
            gained[rows[item], column] = one.gives[item] - one.needs[item]
        gained[len(rows), column] = one.gives.total() - one.needs.total()
    profit = LinearConstraint(gained.tocsr(), [0] * len(rows) + [1], np.inf)
    most = np.full(len(recipes), np.inf)
    for _ in range(_MOST_LOOPS):
        loop = milp(np.ones(len(recipes)), constraints=profit, bounds=Bounds(0, most))
        if loop.x is None:
            return
        columns = np.flatnonzero(loop.x > _TOLERANCE)
        most[columns] = 0
        yield _loop([recipes[column] for column in columns], loop.x[columns].tolist())


def _loop(recipes: Sequence[tuple[str, Recipe]], amounts: Sequence[float]) -> BookFlaw:
    shares = [Fraction(amount / min(amounts)).limit_denominator(1000) for amount in amounts]
    scale, net, steps = math.lcm(*(share.denominator for share in shares)), Counter[str](), []
    for (_, one), share in zip(recipes, shares, strict=True):
        times = int(share * scale)
        net.update(
            {item: times * (one.gives[item] - one.needs[item]) for item in one.needs + one.gives}
        )
        steps.append(f"{in_words(one.gives)} from {in_words(one.needs)} ({counted(times, 'time')})")
    cause = f"Making {listed(steps)} gains {in_words(+net)}, and uses nothing up."
    return {"item": min(+net, default=recipes[0][0]), "kind": FREE_LOOP, "cause": cause}
