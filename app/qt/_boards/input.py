"""How clicks and keys add up to a move. No Qt."""

from collections.abc import Iterable, Mapping
from math import hypot

from tandem.app.qt._boards.layout import Gesture, Spot


class MoveInput:
    """A person's progress along the routes of the legal moves.

    The cursor stops only on spots that lead to a legal move. It stays hidden from a person who
    plays with the mouse, so that a stray Enter cannot play a move that they never saw.
    """

    def __init__(self) -> None:
        self.routes: Mapping[str, Gesture] = {}
        self.taken: Gesture = ()  # a half-made choice
        self.cursor: Spot | None = None
        self.aimed: str | None = None  # a whole move that the cursor was sent to from outside
        self._by_keys = False
        self._resting = Spot(0, 0)  # where the person last was

    def offer(self, routes: Mapping[str, Gesture]) -> None:
        """Start on a new position."""
        self.routes, self.taken = routes, ()
        self._settle()

    def rest_at(self, spot: Spot) -> None:
        """Make the cursor next appear as near to `spot` as it can."""
        self._resting = spot

    @property
    def open_moves(self) -> list[str]:
        """The moves that the half-made choice, if there is one, can still lead to."""
        depth = len(self.taken)
        return [move for move, route in self.routes.items() if route[:depth] == self.taken]

    @property
    def spots(self) -> list[Spot]:
        """What can be picked next, in reading order."""
        return sorted(self.next_spots(self.open_moves), key=lambda spot: (spot.y, spot.x))

    @property
    def current(self) -> str | None:
        """The move that `confirm` would play."""
        return self.aimed or self.completed_by(self.cursor)

    def next_spots(self, moves: Iterable[str]) -> set[Spot]:
        return {self.routes[move][len(self.taken)] for move in moves}

    def completed_by(self, spot: Spot | None) -> str | None:
        whole = (*self.taken, spot)
        return next((move for move, route in self.routes.items() if route == whole), None)

    def spot_at(self, x: float, y: float) -> Spot | None:
        return next((spot for spot in self.spots if spot.contains(x, y)), None)

    def click(self, x: float, y: float) -> str | None:
        """The move that this click completes, if any."""
        self._by_keys = False
        if spot := self.spot_at(x, y):
            return self._pick(spot)
        if abandoned := self.taken:
            self.offer(self.routes)
            spot = self.spot_at(x, y)
            # A click that dismisses one choice may begin another, but must never play a move.
            if spot and spot != abandoned[0] and not self.completed_by(spot):
                self._pick(spot)
        return None

    def confirm(self) -> str | None:
        """Pick what is under the cursor. Returns the move that this completes, if any."""
        if move := self.aimed:
            self.offer(self.routes)
            return move
        if self.cursor is None and len(self.routes) > 1:
            self.reveal()
            return None
        self.reveal()
        return self._pick(self.cursor) if self.cursor else None

    def cancel(self) -> None:
        """Take back a half-made choice."""
        if self.taken:
            self._resting = self.taken[0]
            self.offer(self.routes)

    def reveal(self) -> None:
        self._by_keys = True
        if self.cursor is None:
            self._settle()

    def step(self, across: int, down: int) -> None:
        """Move the cursor. Sideways steps follow reading order, so they reach every spot."""
        here, spots = self.cursor, self.spots
        self.reveal()
        if here is None:
            return
        if across:
            there = spots[(spots.index(here) + across) % len(spots)]
        else:
            beyond = [spot for spot in spots if (spot.y - here.y) * down > 0]
            # Weighted, so that the cursor jumps over pieces sooner than it leaves its column.
            there = min(
                beyond, key=lambda s: abs(s.y - here.y) + 3 * abs(s.x - here.x), default=here
            )
        self.aimed = None
        self.cursor = self._resting = there

    def aim(self, move: str | None) -> None:
        """Make `confirm` play this legal move, or with None, withdraw such a request."""
        if move is None:
            if self.aimed:
                self._settle()
        elif move != self.current:
            route = self.routes[move]
            if self.taken != route[:-1]:
                self.taken = ()
            self.cursor = self._resting = route[len(self.taken)]
            self.aimed = move

    def _pick(self, spot: Spot) -> str | None:
        move = self.completed_by(spot)
        self.taken = () if move else (*self.taken, spot)
        self._resting = spot
        self._settle()
        return move

    def _settle(self) -> None:
        spots, (x, y, _, _) = self.spots, self._resting
        shown = self._by_keys or (self.taken and len(spots) == 1)
        nearest = min(spots, key=lambda spot: hypot(spot.x - x, spot.y - y), default=None)
        self.cursor = nearest if shown else None
        self.aimed = None
