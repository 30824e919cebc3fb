"""Cycles and long paths in a graph: of a sheet's rules, or of a game's positions."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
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


# For each node, the node that each of its edges leads to, by the edge's name. A leaf may be absent.
Edges = Mapping[T, Mapping[str, T]]
Route = tuple[str, ...]


def _routes(edges: Edges[T], start: T, within: int) -> Iterator[tuple[T, Route]]:
    """A shortest route to each node, the nearest first. That includes one back to the start."""
    level, seen = {start: Route()}, set[T]()
    while level and within > 0:
        following, within = dict[T, Route](), within - 1
        for node, route in level.items():
            for name, other in edges.get(node, {}).items():
                if other not in seen:
                    seen.add(other)
                    following[other] = (*route, name)
        yield from following.items()
        level = following


def shortest_loop(edges: Edges[T], start: T) -> Route | None:
    """The shortest route from the start that comes to some node twice."""
    cyclic = {
        node
        for group in components([start], lambda node: edges.get(node, {}).values())
        for node in group
        if len(group) > 1 or node in edges.get(node, {}).values()
    }
    best, within = None, len(edges)
    for node, route in [(start, Route()), *_routes(edges, start, within)] if cyclic else ():
        if node in cyclic:
            ways = _routes(edges, node, within - len(route))
            if loop := next((way for end, way in ways if end == node), None):
                best = route + loop
                within = len(best) - 1
    return best


def longest_route(edges: Edges[T], start: T) -> Route:
    """In a graph without cycles."""
    longest: dict[T, Route] = {}
    for (node,) in components([start], lambda node: edges.get(node, {}).values()):
        onward = ((name, *longest[other]) for name, other in edges.get(node, {}).items())
        longest[node] = max(onward, key=len, default=())
    return longest[start]
