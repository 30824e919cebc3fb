"""Finding a recipe by delta debugging: first which items it takes, and then how many of each.

It assumes only that holding more never stops a craft from working.
"""

import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from tandem.engine._crafting.actor import Setback
from tandem.engine._crafting.workshop import Workshop
from tandem.games._crafting.book import Bag

T = TypeVar("T")


def ddmin(parts: Sequence[T], suffices: Callable[[Sequence[T]], bool]) -> list[T]:
    """Zeller and Hildebrandt's algorithm: a part of `parts` from which no one can be left out."""
    kept, pieces = list(parts), 2
    while len(kept) > 1:
        cuts = [len(kept) * n // pieces for n in range(pieces + 1)]
        spans = [(cuts[n], cuts[n + 1]) for n in range(pieces)]
        if subset := next(filter(suffices, (kept[a:b] for a, b in spans)), None):
            kept, pieces = list(subset), 2
        elif rest := next(filter(suffices, (kept[:a] + kept[b:] for a, b in spans)), None):
            kept, pieces = list(rest), max(pieces - 1, 2)
        elif pieces == len(kept):
            break
        else:
            pieces = min(2 * pieces, len(kept))
    return kept


def discover(workshop: Workshop, product: str, stock: Bag, stations: Sequence[str] = ()) -> Bag:
    """The least of the stock that crafts the product. A `Setback` says why there is no answer."""
    failures: list[Bag] = []
    enough = _first_success(workshop, product, stock, stations, failures)
    used, successes = enough - workshop.actor.inventory, [enough]

    def crafts(bag: Bag) -> bool:
        if any(known <= bag for known in successes):
            return True
        if any(bag <= known for known in failures):
            return False
        workshop.hold(bag, stations)
        held = workshop.actor.inventory
        if (worked := workshop.actor.craft(product)) and (spare := held - bag):
            # Where spare items cannot be dropped, what the craft took shows whether they counted.
            if not (taken := held - workshop.actor.inventory):
                raise Setback("no-discard", tuple(sorted(spare)))
            worked = taken <= bag
        (successes if worked else failures).append(bag)
        return worked

    def only(items: Sequence[str]) -> Bag:
        return Counter({item: enough[item] for item in items})

    # What the craft used up is a good first guess, but a faulty game may use up anything.
    if used and crafts(used):
        enough = used
    least = only(ddmin(sorted(enough), lambda items: crafts(only(items))))
    for item in list(least):
        fewer = [+Counter({**least, item: count}) for count in range(least[item])]
        if fewer and crafts(fewer[-1]):
            least = fewer[bisect.bisect_left(fewer, True, key=crafts)]
    return least


def _first_success(
    workshop: Workshop, product: str, stock: Bag, stations: Sequence[str], failures: list[Bag]
) -> Bag:
    """Hold more and more of everything, until the craft works."""
    each = 1
    while True:
        workshop.collect(stock & Counter(dict.fromkeys(stock, each)))
        workshop.provide(workshop.actor.inventory, stations)
        held = workshop.actor.inventory
        if workshop.actor.craft(product):
            return held
        failures.append(held)
        if each >= max(stock.values(), default=0):
            raise workshop.gatherer.explain(stock) or Setback("broken")
        each += 1 + each // 2
