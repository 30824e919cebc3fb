"""Building a small propnet out of ANDs and ORs."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tandem.games._gdl.layout import FALSE, FAN_IN, TRUE

Conjunction = tuple[int, ...]  # literals that must all hold, in rising order

_FEWEST_TO_FACTOR, _ALWAYS_FACTORED, _DEEPEST = 3, 200, 20


class Gates:
    """Makes no gate twice, and none whose value is known."""

    def __init__(self, facts: int, moves: Sequence[int]) -> None:
        """`moves` has how many each player has."""
        self.count, self._first_move = 1 + facts, 2 + 2 * facts
        self._moves = []  # each player's, as literals
        for count in moves:
            self._moves.append(frozenset(2 * self.node() for _ in range(count)))
        self._first_gate = 2 * self.count
        self._factored: dict[frozenset[Conjunction], int] = {}
        self.inputs: dict[int, tuple[int, ...]] = {}  # by node, in the order of evaluation
        self.units: list[list[int]] = []  # a gate, or all the gates of one recursion
        self.recursive: set[int] = set()  # places in `units`
        self._made: dict[tuple[int, ...], int] = {}

    def node(self) -> int:
        self.count += 1
        return self.count - 1

    def connect(self, node: int, literals: tuple[int, ...]) -> None:
        self.inputs[node] = literals
        self.units.append([node])

    def every(self, literals: Iterable[int]) -> int:
        given = set(literals) - {TRUE}
        if FALSE in given or any(literal ^ 1 in given for literal in given):
            return FALSE
        rest = sorted(given)
        for first in range(0, FAN_IN * len(rest), FAN_IN):  # a queue, which makes a shallow tree
            if len(rest) - first < 2:
                break
            group = tuple(rest[first : first + FAN_IN])
            if group not in self._made:
                self._made[group] = self.node()
                self.connect(self._made[group], group)
            if first + FAN_IN >= len(rest):
                return 2 * self._made[group]
            rest.append(2 * self._made[group])
        return rest[-1] if rest else TRUE

    def some(self, literals: Iterable[int]) -> int:
        """A player makes exactly one move, so "one of most moves" is "none of the few others"."""
        given = set(literals)
        for moves in self._moves:
            if len(given) > len(moves) // 2 and 2 * len(given & moves) > len(moves):
                given = given - moves | {self.every(move ^ 1 for move in moves - given)}
        return self.every(literal ^ 1 for literal in given) ^ 1

    def either(self, cases: frozenset[Conjunction], depth: int = 0) -> int:
        """An OR of ANDs, factored: ab + ac + db + dc becomes (a + d)(b + c).

        Grounding multiplies facts by moves and by each other, and this undoes most of that.
        """
        if len(cases) < _FEWEST_TO_FACTOR or () in cases or depth == _DEEPEST:
            return self.some([self.every(case) for case in cases])
        if cases not in self._factored:
            counts = Counter(itertools.chain.from_iterable(cases))
            sparse = 4 * max(counts.values()) < len(cases) < 2 * len(counts)
            if len(cases) < _ALWAYS_FACTORED and sparse:
                return self.some([self.every(case) for case in cases])  # it would not pay
            # Moves go last, so that the same choice of them is left under many facts. Near ties
            # go by number, so that like cases are split alike.
            order = sorted(
                counts,
                key=lambda n: (
                    self._first_move <= n < self._first_gate,
                    -counts[n].bit_length(),
                    n,
                ),
            )
            rank = {literal: place for place, literal in enumerate(order)}.__getitem__
            rests: dict[int, list[Conjunction]] = defaultdict(list)
            for case in cases:
                place = case.index(min(case, key=rank))
                rests[case[place]].append(case[:place] + case[place + 1 :])
            pivots: dict[frozenset[Conjunction], list[int]] = defaultdict(list)
            for pivot in sorted(rests):
                pivots[frozenset(rests[pivot])].append(pivot)
            terms = list(pivots.pop(frozenset([()]), ()))
            for rest, those in pivots.items():
                factors = next(iter(rest)) if len(rest) == 1 else [self.either(rest, depth + 1)]
                terms.append(self.every([self.some(those), *factors]))
            self._factored[cases] = self.some(terms)
        return self._factored[cases]
