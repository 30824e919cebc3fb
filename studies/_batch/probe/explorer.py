"""The hunter that explores: it returns to where it saw something new, and goes on from there.

That is Go-Explore (Ecoffet and others, 2021), with each observed value, each attribute of the game
and each block of its code as a separate measure of what is new. It returns by playing the same
actions again, so a game need not be able to copy itself.
"""

import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from operator import getitem
from random import Random
from typing import Any

from tandem.studies._batch.adapters.interface import NEVER_STUCK, Play
from tandem.studies._batch.probe.archive import ArchiveCell, Index, Indexes, View
from tandem.studies._batch.probe.cases import SEEDS, Case
from tandem.studies._batch.probe.harness import GameHarness, as_failure, offered_by, stuck
from tandem.studies._batch.probe.journal import SEED, STEPS
from tandem.studies._batch.probe.lines import LineCoverage
from tandem.studies._batch.probe.values import SCALARS, Values, plain, spread

# The shares of the steps that go to each way of choosing where a game starts from.
_SHARES = {"values": 5, "state": 2, "hidden state": 1, "some values": 1, "start": 1, "playout": 3}
_OVERHEAD = 8  # steps that starting a game counts for
_PATIENCES = (3, 6, 12, 48)  # steps without anything new, after which a game is left
_HABITS = ((0.0, 1),) * 4 + ((0.5, 1), (0.9, 1), (0.98, 1), (0.9, 2), (0.95, 3))
_PAUSE = 64  # steps between two looks at the clock
_SURVEY_STEPS = 60
_CODE = "(code)"


class Diverged(Exception):
    """A return did not lead to what was seen there before."""


class Explorer:
    def __init__(
        self, harness: GameHarness, coverage: LineCoverage, seed: int, limit: int, guided: bool
    ) -> None:
        """A game is left after `limit` steps. Unless `guided`, every game is a random one."""
        self._harness, self._coverage, self._limit = harness, coverage, limit
        self._random, self.indexes = Random(seed), Indexes()
        self._spent = {way: 0.0 for way in _SHARES if guided or way == "playout"}
        self._guided, self._views = guided, dict[str, View]()
        self._clocks: set[str] = set()  # names whose value is new at every step
        self._seeded = False  # the seed makes a difference
        self.haste = 2  # in a return: 2 only acts, 1 also looks, 0 also goes on if it is lost
        self.root: Case | None = None  # if set, every game starts after these actions
        self.avoided: dict[str, Values] = {}  # actions that kill the process, and where
        self.deadline = float("inf")
        self.case = Case(0, [])  # the latest game
        self.history: deque[Case] = deque(maxlen=3)  # those before it
        self.novel = 0  # the length of the latest game's last part that showed something new
        self.offered: set[str] = set()
        self.games = self.ended = self.replayed = self.longest = 0
        self.endless = False  # the latest game was played out at random, and reached the limit
        self.random_ends = 0  # games that were random from the start, and ended

    def play(self) -> None:
        """One game. It may raise `Failure` or `Diverged`, and `case` then leads there."""
        random, spent, indexes = self._random, self._spent, self.indexes
        way = min(spent, key=spent.__getitem__) if indexes.arms or not self._guided else "start"
        cell = index = view = None
        if way == "values":
            cell = (index := indexes.due()).pick(random)
        elif way == "playout":
            cell = self.any_cell() if self._guided and random.random() < 0.5 else None
        elif way != "start":
            view = self._view(way)
            cell = view.next_open(random, 0.5) if random.random() < 0.95 else None
            view.idle = 0 if cell else view.idle + 1
            cell = cell or self.any_cell()
        began = self._harness.steps
        try:
            self._game(cell, way, index, view)
        finally:
            cost = self._harness.steps - began + _OVERHEAD
            spent[way] += cost / _SHARES[way] * (4 if view and view.idle else 1)
            if index is not None:
                index.charge(cost)

    def any_cell(self) -> ArchiveCell:
        """Of two, the one with the shorter way."""
        random = self._random
        one, other = (random.choice(random.choice(self.indexes.arms).cells) for _ in range(2))
        return one if one.length <= other.length or random.random() < 0.1 else other

    def _view(self, way: str) -> View:
        view, few = self._views.get(way), way == "some values"
        if view is None or view.full or view.idle > 20 or not self.games % 64:
            steady = [i for i in self.indexes.arms if not i.noisy and i.name not in self._clocks]
            usable = [i for i in steady if len(i) > 1 and i.name != _CODE]
            if few:
                usable = self._random.sample(usable, min(len(usable), self._random.randint(2, 4)))
            chosen = [i for i in usable if way != "state" or not i.hidden]
            names = tuple(index.name for index in chosen)
            stale = view is None or view.full or view.idle > 20
            if view is None or stale or (len(view.cells) > 3000 if few else names != view.names):
                view = self._views[way] = View(names, any(index.hidden for index in chosen))
        return view

    def _game(
        self, cell: ArchiveCell | None, way: str, index: Index | None, view: View | None
    ) -> None:
        harness, random = self._harness, self._random
        if cell:
            seed, path = cell.seed, cell.path[: cell.length]
        elif self.root:
            seed, path = self.root.seed, list(self.root.actions)
        else:
            seed, path = random.randrange(SEEDS) if self.games > 9 else self.games, []
        self.history.append(self.case)
        self.case, self.novel, self.endless = Case(seed, path), 0, False
        self.games += 1
        harness.journal.begin(seed, path)
        try:
            play = harness.begin(seed, harness.adapter.reuses)
            observation = self._return(play, path, cell) if path else play.observe()
            if way == "playout":
                over = self._play_out(play, observation, path)
                self.random_ends += over and not cell
            else:
                hidden = index.hidden if index is not None else view.hidden if view else False
                peek = hidden or random.random() < (0.1 if cell else 0.5)
                over = self._walk(play, observation, path, cell, index, view, peek)
            self.ended += over
        except Diverged:
            raise
        except (Exception, SystemExit) as error:
            harness.play = None if harness.adapter.reuses else harness.play
            raise as_failure(error) from None
        finally:
            harness.steps += len(path)
            self.longest = max(self.longest, len(path))

    def _return(self, play: Play, path: list[str], cell: ArchiveCell | None) -> Any:
        """Plays `path` again, and cuts it short if it cannot be followed."""
        row, act, checks = self._harness.journal.row, play.act, self._harness.checks
        self.replayed += len(path)
        if self.haste == 2 and not checks.looks_back:
            try:
                for row[STEPS], action in enumerate(path, 1):
                    act(action)
                observation = play.observe()
            except (Exception, SystemExit):
                raise Diverged from None
        else:
            observation = play.observe()
            for step, action in enumerate(path):
                if play.over() or action not in offered_by(play.actions()):
                    if self.haste:
                        raise Diverged
                    del path[step:]
                    break
                if checks.looks_back and step + 1 == len(path):
                    checks.before = plain(observation)
                row[STEPS] = step + 1
                try:
                    act(action)
                except (Exception, SystemExit):
                    del path[step + 1 :]
                    raise
                observation = play.observe()
        if cell and self.haste:
            values = self._values(observation)
            if values != cell.observed and repr(values) != repr(cell.observed):  # as for NaN
                raise Diverged
        return observation

    def _values(self, observation: Any) -> Values:
        if type(observation) is dict and SCALARS.issuperset(map(type, observation.values())):
            return observation
        items = observation.items() if hasattr(observation, "items") else [("it", observation)]
        return spread(items, {})

    def _hidden(self, play: Play, values: Values, offered: list[str]) -> Values:
        """With the actions on offer, and the game's attributes, whose names begin with a dot."""
        more = values | {".actions": tuple(offered) if len(offered) < 100 else len(offered)}
        if self._harness.adapter.transparent:
            attributes = getattr(play.game, "__dict__", {}).items()
            own = [item for item in attributes if item[0] not in values]
            spread(own, more, ".", self._coverage.modules)
        return more

    def _allowed(self, play: Play, observation: Any, offered: list[str]) -> list[str]:
        if self.avoided.keys().isdisjoint(offered):
            return offered
        values = self._hidden(play, self._values(observation), offered).items()
        return [
            a for a in offered if a not in self.avoided or not self.avoided[a].items() <= values
        ]

    def _play_out(self, play: Play, observation: Any, path: list[str]) -> bool:
        """At random, to the end or the limit, and as quickly as the checks allow."""
        actions, act, observe, over, *_ = play
        harness, random, append = self._harness, self._random.random, path.append
        numbers, row = harness.journal, harness.journal.row
        check, avoided = None if harness.checks.idle else harness.checks, self.avoided
        n, limit, fresh = len(path), harness.longest or self._limit, self._coverage.fresh
        pause, action = 0, path[-1] if path else None
        while True:
            if check:
                check(play, observation, action)
            if over():
                return True
            offered = actions()
            if type(offered) is not list or not offered or avoided:
                offered = self._sift(play, observation, offered)
                if not offered:
                    return False
            if n >= pause or fresh:
                self.offered.update(offered)
                if fresh and self._guided:
                    values = self._values(observation)
                    self._keep(path, offered, values, values, None)
                fresh.clear()
                if n >= limit:
                    if harness.longest:
                        raise harness.too_long()
                    self.endless = True
                    return False
                if time.monotonic() > self.deadline:
                    return False
                pause = min(n + _PAUSE, limit)
            action = offered[int(random() * len(offered))]
            append(action)
            n += 1
            row[SEED + n] = numbers[action]
            row[STEPS] = n
            act(action)
            observation = observe()

    def _sift(self, play: Play, observation: Any, actions: Any) -> list[str]:
        offered = actions if type(actions) is list else offered_by(actions)
        if not offered and NEVER_STUCK in self._harness.features:
            raise stuck()
        return self._allowed(play, observation, offered) if self.avoided else offered

    def _walk(
        self,
        play: Play,
        observation: Any,
        path: list[str],
        cell: ArchiveCell | None,
        index: Index | None,
        view: View | None,
        peek: bool,
        script: Sequence[str] | None = None,
    ) -> bool:
        """On from `cell` for as long as new things turn up, keeping a cell for each."""
        actions, act, observe, over, *_ = play
        harness, random, fresh = self._harness, self._random.random, self._coverage.fresh
        numbers, row, index_of = harness.journal, harness.journal.row, self.indexes.__getitem__
        check, avoided = None if harness.checks.idle else harness.checks, self.avoided
        n, limit = len(path), harness.longest or self._limit
        habit, period = _HABITS[int(random() * len(_HABITS))]
        patience = _PATIENCES[int(random() * len(_PATIENCES))] * (1 if cell else 4) + n // 8
        stop, seed = n + patience, self.case.seed if self._seeded else 0
        action: Any = path[-1] if path else None
        while True:
            if check:
                check(play, observation, action)
            if over():
                return True
            offered = actions()
            if type(offered) is not list or not offered or avoided:
                offered = self._sift(play, observation, offered)
                if not offered:
                    return False
            observed = self._values(observation)
            values = self._hidden(play, observed, offered) if peek else observed
            ways = map(getitem, map(index_of, values), values.values())
            if fresh or not self.indexes.arms or max(ways, default=0) > n:
                cell, fruitful = self._keep(path, offered, observed, values, index)
                stop = n + patience if fruitful else stop
            if view:
                key = seed, *map(values.get, view.names)
                known = view.cells.get(key)
                if known is None or n < 0.8 * known.length:
                    known = cell or ArchiveCell(
                        self.case.seed, path, offered, dict(observed), self._random
                    )
                    view.cells[key] = known
                    view.open.append(known)
                    view.steps += 1 + n // 8
                    stop = n + patience
                cell = cell or known
            if n >= limit and harness.longest:
                raise harness.too_long()
            if script is not None:
                if n >= len(script) or (action := script[n]) not in offered:
                    return False
            elif n >= stop or n >= limit or (not n % _PAUSE and time.monotonic() > self.deadline):
                return False
            else:
                action = None
                if (
                    habit
                    and n >= period
                    and not (cell and cell.path is not path)
                    and random() < habit
                ):
                    action = path[-period]
                elif cell and (untried := cell.untried):
                    # What has just led to something new may well do so again.
                    again = n and random() < 0.3 and path[-1] in untried
                    at = untried.index(path[-1]) if again else int(random() * len(untried))
                    action = untried.pop(at)
                if action is None or action not in offered:
                    action = offered[int(random() * len(offered))]
            cell = None
            path.append(action)
            n += 1
            row[SEED + n] = numbers[action]
            row[STEPS] = n
            act(action)
            observation = observe()

    def _keep(
        self,
        path: list[str],
        offered: list[str],
        observed: Values,
        values: Values,
        arm: Index | None,
    ) -> tuple[ArchiveCell, bool]:
        """A cell for this place, and whether it is new in the way that this game looks for."""
        indexes, fresh, n = self.indexes, self._coverage.fresh, len(path)
        cell = ArchiveCell(self.case.seed, path, offered, dict(observed), self._random)
        fruitful = bool(fresh)
        self.offered.update(offered)
        if fresh or not indexes.arms:
            indexes.keep(indexes[_CODE], str(fresh[:1]), cell)
            self.novel = n
            fresh.clear()
        for name, value in values.items():
            if (index := indexes[name])[value] > n:
                telling = not index.noisy and name not in self._clocks
                fruitful |= index is arm or (telling and value not in index)
                self.novel = n if telling else self.novel
                indexes.keep(index, value, cell)
        return cell, fruitful

    def retrace(self, case: Case, then: Callable[[Play], None] = lambda _play: None) -> None:
        """Plays a case that is known, to fill the archive from it."""
        harness, path = self._harness, list[str]()
        self.case = Case(case.seed, path)
        harness.journal.begin(case.seed)
        try:
            play = harness.begin(case.seed, harness.adapter.reuses)
            if not self._walk(play, play.observe(), path, None, None, None, True, case.actions):
                then(play)
        except (Exception, SystemExit) as error:
            raise as_failure(error) from None

    def avoid(self, case: Case) -> None:
        """Its last action is not taken again in a state that has all that its fatal ones share."""

        def note(play: Play) -> None:
            values = self._hidden(play, self._values(play.observe()), offered_by(play.actions()))
            shared = avoided.get(action := case.actions[-1], values)
            avoided[action] = {k: v for k, v in shared.items() if values.get(k, ...) == v}

        avoided, self.avoided = self.avoided, {}
        try:
            self.retrace(Case(case.seed, case.actions[:-1]), note)
        finally:
            self.avoided = avoided

    def survey(self, case: Case) -> None:
        """Learns from a game which values are clocks, and whether the seed matters."""
        steps, seen = case.actions[:_SURVEY_STEPS], list[Values]()
        harness = self._harness
        trace = harness.follow(Case(case.seed, steps))
        self._seeded |= harness.follow(Case((case.seed + 1) % SEEDS, steps)) != trace
        harness.journal.begin(case.seed, steps)
        play = harness.begin(case.seed, harness.adapter.reuses)
        for step, action in enumerate(steps, 1):
            observation = play.observe()
            if play.over() or action not in (offered := offered_by(play.actions())):
                break
            seen.append(self._hidden(play, self._values(observation), offered))
            harness.journal.row[STEPS] = step
            play.act(action)
        distinct = Counter(name for name, _ in {item for one in seen for item in one.items()})
        if len(seen) >= 10:
            self._clocks |= {name for name, count in distinct.items() if count > 0.8 * len(seen)}
