"""Strongly connected components, which is where recursion lives."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def components(roots: Iterable[T], needs: Callable[[T], Iterable[T]]) -> Iterator[list[T]]:
    """Those that the roots reach, each after all that it needs. Tarjan's, without recursion.

    scipy has this too, but not in this order, and it would triple the grounder's time to start.
    """
    order: dict[T, int] = {}
    low: dict[T, int] = {}  # of the nodes whose component is not finished
    waiting: list[T] = []
    for root in roots:
        if root in order:
            continue
        path = [(root, iter(needs(root)), len(waiting))]
        order[root] = low[root] = len(order)
        waiting.append(root)
        while path:
            node, rest, place = path[-1]
            for other in rest:
                if other not in order:
                    path.append((other, iter(needs(other)), len(waiting)))
                    order[other] = low[other] = len(order)
                    waiting.append(other)
                    break
                if other in low:
                    low[node] = min(low[node], order[other])
            else:
                path.pop()
                if low[node] < order[node]:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
                    continue
                component, waiting[place:] = waiting[place:], []
                for member in component:
                    del low[member]
                yield component
