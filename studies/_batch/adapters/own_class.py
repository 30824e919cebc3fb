"""A developer's own class: of the hunt's interface, of `tune`'s or `craft`'s, or an environment."""

import functools
import inspect
import math
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any

from tandem.studies._batch.adapters.environments import environment_adapter
from tandem.studies._batch.adapters.interface import (
    AS_DECLARED,
    ENDS,
    STANDARD,
    Adapter,
    Failure,
    GameSpec,
    Play,
    play_of,
)
from tandem.studies._batch.adapters.opening import imported
from tandem.studies._batch.adapters.turns import TurnTaking
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import describe, file_of, one_line

_DIRECTIONS = ("north", "east", "south", "west")


def adapter_for(spec: GameSpec) -> Adapter:
    return adapter_of(spec, imported(spec.name))


def adapter_of(spec: GameSpec, make: Any) -> Adapter:
    def has(*names: str) -> bool:
        return all(hasattr(make, name) for name in names)

    factory = not inspect.isclass(make) and not _takes(make, 0)
    if factory or (has("step", "reset") and not has("act")):
        setting = spec.extras.get("setting", {})
        return environment_adapter(spec.name, functools.partial(make, **setting))
    if has("craft", "pick_up") and not has("act"):
        return CraftingWorld(spec, make)
    return TunedGame(spec, make) if has("decisions") and not has("actions") else Own(spec, make)


def _takes(function: Callable[..., Any], *given: object, **named: object) -> bool:
    try:
        inspect.signature(function).bind(*given, **named)
    except TypeError:
        return False
    except ValueError:  # one that is compiled has no signature
        pass
    return True


def value_of(game: Any, name: str) -> Any:
    """An attribute, a property or a method will do."""
    value = getattr(game, name)
    return value() if callable(value) else value


class _Class(Adapter):
    transparent = True
    _needs: Sequence[str] = ()

    def __init__(self, spec: GameSpec, make: Any) -> None:
        self._name, self._make = spec.name, make
        self._arguments: tuple[Any, ...] = ()
        self._named: dict[str, Any] = spec.extras.get("setting", {})

    def _sample(self, signature: str) -> Any:
        """A first game, to see that the class keeps to its interface."""
        if not _takes(self._make, 0, *self._arguments, **self._named):
            raise CodeError(f"{self._name} must take ({signature})")
        for seed in range(10):  # one that fails for some seeds has a bug, and is no bad input
            try:
                game = self._new(seed)
                break
            except (Exception, SystemExit) as error:
                cause = ": ".join(describe(error))
        else:
            raise CodeError(f"{self._name} cannot be made with any seed from 0 to 9: {cause}")
        if missing := [n for n in self._needs if not (hasattr(type(game), n) or hasattr(game, n))]:
            raise CodeError(
                f"{self._name} lacks {', '.join(missing)}: it needs {', '.join(self._needs)}"
            )
        for name in self._needs:
            given = ("",) * (name not in ("actions", "observe", "reset"))
            if name != "over" and not (
                callable(getattr(game, name)) and _takes(getattr(game, name), *given)
            ):
                raise CodeError(f"{self._name}.{name} must be a method of {len(given)} arguments")
        return game

    def _new(self, seed: int) -> Any:
        return self._make(seed, *self._arguments, **self._named)

    def sources(self) -> Sequence[Path]:
        """The modules in its folder and below, but for installed packages."""
        folder = file_of(self._name, ".").absolute().parent
        modules = [one for name, one in sys.modules.items() if not name.startswith("tandem.")]
        files = {Path(str(getattr(module, "__dict__", {}).get("__file__"))) for module in modules}
        own = (file for file in files if folder in file.parents and file.suffix == ".py")
        outside = {"site-packages", "dist-packages", "tandem"}
        return sorted(file for file in own if outside.isdisjoint(file.relative_to(folder).parts))


class Own(_Class):
    _needs = ("actions", "act", "observe", "over")

    def __init__(self, spec: GameSpec, make: Any) -> None:
        super().__init__(spec, make)
        game = self._sample("seed")
        self._bounds, self.longest = getattr(game, "bounds", {}), getattr(game, "longest", None)
        if not isinstance(self._bounds, Mapping) or not all(map(_is_bound, self._bounds.values())):
            raise CodeError(
                f"{self._name}.bounds must be like {{'gold': (0, 99), 'room': {{'hall', 'den'}}}}"
            )
        self.longest = self.longest if type(self.longest) is int else None
        self.declares, reset = bool(self._bounds), getattr(game, "reset", None)
        self._reseeds = callable(reset) and _takes(reset, 0)
        self.resets = self._reseeds or (callable(reset) and _takes(reset))
        try:
            observation, offered = game.observe(), game.actions()
        except (Exception, SystemExit):  # the hunt will find it
            observation, offered = {}, []
        if not isinstance(observation, Mapping):
            raise CodeError(
                f"{self._name}.observe() must return a dict, not {one_line(observation, repr, 60)}"
            )
        for own in offered.values() if isinstance(offered, Mapping) else [offered]:
            for action in own if isinstance(own, Collection) else ():
                if " at 0x" in str(action):
                    kind = type(action).__name__
                    raise CodeError(f"an action goes by its text: give {kind} a __str__ method")
        plain = type(offered) is list and all(type(action) is str for action in offered)
        self._plain = plain and not getattr(game, "simultaneous", False)

    def start(self, seed: int) -> Play:
        return self._play(self._make(seed, **self._named))

    def _play(self, game: Any) -> Play:
        play = play_of(game)
        return play if self._plain else TurnTaking(play).play()

    def reset(self, play: Play, seed: int) -> Play:
        if not self.resets:
            return self.start(seed)
        play.game.reset(*[seed] * self._reseeds)
        return self._play(play.game)

    def check(self, play: Play, observation: Any) -> None:
        for name, bound in self._bounds.items():
            if name not in observation and not hasattr(play.game, name):
                raise Failure(AS_DECLARED, f"{name} is missing")
            value = observation[name] if name in observation else value_of(play.game, name)
            if isinstance(bound, tuple):
                fits = isinstance(value, Real) and bound[0] <= value <= bound[1]
            else:
                fits = any(value == allowed for allowed in bound)
            if not fits:
                detail = f"it is {one_line(value, repr, 60)}"
                raise Failure(AS_DECLARED, f"{name} is outside its bounds", detail)

    def illegal(self, play: Play) -> Sequence[str] | None:
        if hasattr(play.game, "illegal_actions"):
            return [str(action) for action in play.game.illegal_actions()]
        return None if self._plain else ()

    def all_actions(self) -> Sequence[str]:
        declared = getattr(self._make, "all_actions", ())
        return [str(action) for action in declared] if not callable(declared) else ()


def _is_bound(bound: object) -> bool:
    if isinstance(bound, tuple):
        return len(bound) == 2 and all(isinstance(end, Real) for end in bound)
    return isinstance(bound, set | frozenset | list | range)


class TunedGame(_Class):
    """One that `tandem tune` takes, at its default setting."""

    declares = True
    _needs = ("act", "observe", "over")

    def __init__(self, spec: GameSpec, make: Any) -> None:
        super().__init__(spec, make)
        written = spec.extras.get("amounts", {})
        self._arguments = ({name: written.get(name, 0.5) for name in getattr(make, "amounts", ())},)
        self._named = {name: one[0] for name, one in getattr(make, "parameters", {}).items()}
        self._decisions = list(make.decisions)
        self._inputs = [*getattr(make, "numbers", ()), *getattr(make, "booleans", ())]
        self._sample(", ".join(["seed", "amounts", *self._named]))

    def start(self, seed: int) -> Play:
        game = self._new(seed)
        return Play(
            self._decisions.copy, game.act, game.observe, lambda: value_of(game, "over"), game
        )

    def check(self, play: Play, observation: Any) -> None:
        for name in self._inputs:
            value = observation.get(name)
            if not (hasattr(value, "__float__") and math.isfinite(value)):
                raise Failure(AS_DECLARED, f"{name} is no finite number", one_line(value, repr, 60))
        if play.over() and not 0 <= (score := value_of(play.game, "score")) <= 1:
            raise Failure(AS_DECLARED, "the score is not from 0 to 1", f"it is {score}")

    def illegal(self, play: Play) -> Sequence[str]:
        return ()

    def all_actions(self) -> Sequence[str]:
        return self._decisions


class CraftingWorld(_Class):
    """One that `tandem craft` takes. It has no end."""

    features = tuple(name for name in STANDARD if name != ENDS)
    steps = 2000
    resets = declares = True
    _needs = ("reset", "observe", "move", "pick_up", "craft")

    def __init__(self, spec: GameSpec, make: Any) -> None:
        super().__init__(spec, make)
        self._arguments = (spec.extras["stock"],)
        self._always = [f"move {direction}" for direction in _DIRECTIONS]
        self._always += [f"craft {item}" for item in spec.extras["products"]]
        self._sample("seed, stock")

    def start(self, seed: int) -> Play:
        return self._begun(self._make(seed, dict(self._arguments[0])))

    def reset(self, play: Play, seed: int) -> Play:
        return self._begun(play.game)

    def _begun(self, world: Any) -> Play:
        def observe() -> dict[str, Any]:
            seen = world.observe()
            x, y = seen["position"]
            here = dict(seen["items"].get((x, y), {}))
            return {"x": x, "y": y, "here": here, "inventory": dict(seen["inventory"])}

        def actions() -> list[str]:
            seen = observe()
            held = [(verb, seen["inventory"]) for verb in ("discard", "place")]
            verbs = [("pick_up", seen["here"]), *(one for one in held if hasattr(world, one[0]))]
            return self._always + [f"{verb} {i}" for verb, bag in verbs for i in bag if bag[i]]

        def act(action: str) -> None:
            method, _, argument = action.partition(" ")
            getattr(world, method)(argument)

        world.reset()
        return Play(actions, act, observe, lambda: False, world)

    def check(self, play: Play, observation: Any) -> None:
        for item, count in observation["inventory"].items():
            if not (isinstance(count, Real) and float(count) >= 0):
                detail = f"{item}: {one_line(count, repr, 60)}"
                raise Failure(AS_DECLARED, "a count is negative, or no number", detail)

    def illegal(self, play: Play) -> Sequence[str]:
        return ()
