"""Any game's rules, for compiled code: each call resolves on the class of its state.

For an optional ability the body below is the fallback, used when a game does not offer its own.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import literal_unroll, types
from numba.extending import overload

from tandem.games._kernel.contract import BY_STATE_CLASS, ONGOING
from tandem.games._kernel.jit import OPTIONS, F, Ints, kernel
from tandem.games._kernel.rng import advance, below, scramble

S = TypeVar("S")

_ABILITIES: list[str] = []  # every name that is resolved below


def kernels_of(state_class: type) -> list[Callable[..., Any]]:
    """All of a game's own functions that compiled code can reach through this module."""
    rules = BY_STATE_CLASS.get(state_class)
    owners = (rules, rules.features) if rules else ()
    return [own for owner in owners for name in _ABILITIES if (own := getattr(owner, name, None))]


def _register(function: F, choose: Callable[..., Any]) -> F:
    _ABILITIES.append(function.__name__)
    overload(function, jit_options=OPTIONS, strict=False)(choose)
    return function


def _offered(state_type: Any, ability: str) -> Any:
    return getattr(BY_STATE_CLASS[state_type.instance_class], ability)


def _resolved(function: F) -> F:
    """Resolve to the game's function of the same name and arguments, if it has one."""

    def choose(*argument_types: Any) -> Callable[..., Any]:
        return _offered(argument_types[0], function.__name__) or function

    return _register(function, choose)


def _resolved_playout(function: F) -> F:
    """Like `_resolved`, for playouts: a game's own needs no room to list moves in."""

    def choose(*argument_types: Any) -> Callable[..., Any]:
        own = _offered(argument_types[0], function.__name__)
        return (lambda state, seed, _moves: own(state, seed)) if own else function

    return _register(function, choose)


@_resolved
def legal(state: Any, moves: Ints) -> int:
    raise NotImplementedError


@_resolved
def play(state: S, move: int) -> S:
    raise NotImplementedError


@_resolved
def mover(state: Any) -> int:
    raise NotImplementedError


@_resolved
def outcome(state: Any) -> int:
    raise NotImplementedError


@kernel
def plain_playout(state: Any, seed: int, moves: Ints) -> int:
    result = ONGOING
    while result == ONGOING:
        seed = advance(seed)
        state = play(state, moves[below(seed, legal(state, moves))])
        result = outcome(state)
    return result


@_resolved_playout
def playout(state: Any, seed: int, moves: Ints) -> int:
    return plain_playout(state, seed, moves)


@_resolved_playout
def decisive_playout(state: Any, seed: int, moves: Ints) -> int:
    return playout(state, seed, moves)


@_resolved
def playouts(state: S, states: list[S], seed: int, outcomes: Ints) -> None:
    raise NotImplementedError


@_resolved
def candidates(state: Any, moves: Ints) -> int:
    return legal(state, moves)


@_resolved
def key(state: Any) -> int:
    mixed = 0
    for part in state:
        mixed = scramble(mixed ^ part)
    return mixed


@_resolved
def solvable(state: Any) -> bool:
    return False


def _append_field(field: Any, words: Ints, n: int) -> int:
    raise NotImplementedError


@overload(_append_field, jit_options=OPTIONS, strict=False)
def _choose_append(field: Any, words: Any, n: Any) -> Callable[..., int]:
    return _append_array if isinstance(field, types.Array) else _append_word


def _append_word(field: Any, words: Ints, n: int) -> int:
    if n < len(words):
        words[n] = field
    return n + 1


def _append_array(field: Any, words: Ints, n: int) -> int:
    for word in field.flat:
        n = _append_field(word, words, n)
    return n


@_resolved
def inputs(state: Any, words: Ints) -> int:
    n = 0
    for field in literal_unroll(state):
        n = _append_field(field, words, n)
    return n


def _resolved_feature(function: F) -> F:
    """Only for games that have features."""

    def choose(state_type: Any) -> Any:
        return getattr(_offered(state_type, "features"), function.__name__)

    return _register(function, choose)


@_resolved_feature
def count_squares(state: Any) -> tuple[int, ...]:
    raise NotImplementedError


@_resolved_feature
def count_others(state: Any) -> tuple[int, ...]:
    raise NotImplementedError


@_resolved_feature
def phase(state: Any) -> int:
    raise NotImplementedError


@_resolved_feature
def terminal_scores(state: Any) -> tuple[float, float]:
    raise NotImplementedError
