"""Environments of Gymnasium and PettingZoo."""

import ast
import copy
import importlib
import inspect
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tandem.studies._batch.adapters.interface import (
    AS_DECLARED,
    REFUSES_ILLEGAL,
    STANDARD,
    Adapter,
    Failure,
    GameSpec,
    Play,
    play_of,
)
from tandem.studies._batch.adapters.spaces import check_observation, check_reward, named_actions
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import describe

_FAMILIES = ("classic", "butterfly", "sisl", "mpe", "atari")


def adapter_for(spec: GameSpec) -> Adapter:
    kind, _, rest = spec.name.partition(":")
    name, bracket, given = rest.strip().partition("(")
    try:
        call: Any = ast.parse(f"f({given}" if bracket else "f()", mode="eval").body
        options = {word.arg: ast.literal_eval(word.value) for word in call.keywords}
        if call.args:
            raise ValueError
    except (SyntaxError, ValueError, AttributeError):
        raise CodeError(
            f"cannot read {spec.name}: write options as in (size=5, fog=True)"
        ) from None

    def make() -> Any:
        if kind.lower() == "gym":
            gymnasium = importlib.import_module("gymnasium")
            return gymnasium.make(name, **{"disable_env_checker": True} | options)
        module = _zoo_module(name)
        return (getattr(module, "env", None) or module.parallel_env)(**options)

    return environment_adapter(spec.name, make)


def _zoo_module(name: str) -> Any:
    """`tictactoe_v3` will do for `pettingzoo.classic.tictactoe_v3`."""
    root = Path(str(importlib.import_module("pettingzoo").__file__)).parent
    for parts in (name.split("."), *([family, name] for family in _FAMILIES)):
        if root.joinpath(*parts).with_suffix(".py").is_file():
            return importlib.import_module(".".join(["pettingzoo", *parts]))
    return importlib.import_module(name)


def environment_adapter(name: str, make: Callable[[], Any]) -> Adapter:
    warnings.simplefilter("ignore")
    try:
        env = make()
    except (Exception, SystemExit) as error:
        raise CodeError(f"cannot make {name}: {': '.join(describe(error))}") from None
    if hasattr(env, "possible_agents"):
        if hasattr(env, "agent_iter"):
            return PettingZoo(make, env)
        in_turns = importlib.import_module("pettingzoo.utils").parallel_to_aec
        return PettingZoo(lambda: in_turns(make()), env)
    if missing := [n for n in ("action_space", "observation_space") if not hasattr(env, n)]:
        raise CodeError(
            f"{name} lacks {' and '.join(missing)}: it must be a Gymnasium or PettingZoo "
            "environment, or take a seed and have actions, act, observe and over"
        )
    return Gymnasium(make, env)


def _fresh(action: Any) -> Any:
    """An environment may write into the array that it is given."""
    return action if type(action) is int else copy.deepcopy(action)


def _entries(observation: Any) -> dict[str, Any]:
    return dict(observation) if isinstance(observation, dict) else {"observation": observation}


class _Environment(Adapter):
    resets = reuses = declares = True

    def __init__(self, make: Callable[[], Any], sample: Any) -> None:
        self._make, self._class = make, type(getattr(sample, "unwrapped", sample))

    def start(self, seed: int) -> Play:
        return self._begin(self._make(), seed)

    def reset(self, play: Play, seed: int) -> Play:
        return self._begin(play.game, seed)

    def _begin(self, env: Any, seed: int) -> Play:
        raise NotImplementedError

    def check(self, play: Play, observation: Any) -> None:
        play.owner.check()

    def sources(self) -> Sequence[Path]:
        module = inspect.getmodule(self._class)
        return [Path(module.__file__)] if module and module.__file__ else []


class _Episode:
    def __init__(self, env: Any, named: dict[str, Any], seed: int) -> None:
        self._env, self._named, self._names = env, named, list(named)
        self._reward, self.over = 0.0, False
        self._observation, self.info = env.reset(seed=seed)

    def actions(self) -> list[str]:
        return self._names

    def act(self, name: str) -> None:
        answer = self._env.step(_fresh(self._named[name]))
        if len(answer) != 5:
            raise CodeError(
                "step() must return observation, reward, terminated, truncated and info"
            )
        self._observation, self._reward, terminated, truncated, self.info = answer
        self.over = bool(terminated or truncated)

    def observe(self) -> dict[str, Any]:
        return _entries(self._observation) | {"reward": self._reward}

    def check(self) -> None:
        check_observation(self._env.observation_space, self._observation)
        bounds = getattr(getattr(self._env, "unwrapped", self._env), "reward_range", None)
        if self._reward != 0:  # as before the first step
            check_reward(self._reward, bounds)


class Gymnasium(_Environment):
    def __init__(self, make: Callable[[], Any], sample: Any) -> None:
        super().__init__(make, sample)
        self._named = named_actions(sample.action_space)

    def _begin(self, env: Any, seed: int) -> Play:
        return play_of(_Episode(env, self._named, seed), env)

    def illegal(self, play: Play) -> Sequence[str]:
        return ()

    def all_actions(self) -> Sequence[str]:
        return list(self._named)


class _Cycle:
    """PettingZoo's agents act in turn, and each takes one last step when it is done."""

    def __init__(self, env: Any, named: dict[Any, dict[str, Any]], seed: int) -> None:
        self._env, self._named = env, named
        env.reset(seed=seed)
        self._settle()

    def _settle(self) -> None:
        env, self._seen = self._env, []
        while env.agents:
            agent = env.agent_selection
            observation, reward, terminated, truncated, self._info = env.last()
            self._seen.append((agent, observation, reward))
            if not (terminated or truncated):
                break
            if sum(one[0] == agent for one in self._seen) > 1:
                raise Failure(AS_DECLARED, "an agent that is done stays among the agents", agent)
            env.step(None)
        self.over = not env.agents

    def _choices(self) -> dict[str, Any]:
        agent = self._seen[-1][0]
        if agent not in self._named:
            self._named[agent] = named_actions(self._env.action_space(agent))
        return self._named[agent]

    def those(self, legal: bool) -> list[str]:
        observation = self._seen[-1][1]
        masks = (
            part.get("action_mask") for part in (observation, self._info) if type(part) is dict
        )
        mask, names = next((one for one in masks if one is not None), None), list(self._choices())
        if mask is None or len(mask) != len(names):
            return names * legal
        allowed = mask.tolist() if hasattr(mask, "tolist") else mask
        return [name for name, on in zip(names, allowed, strict=True) if bool(on) == legal]

    def actions(self) -> list[str]:
        return self.those(legal=True)

    def act(self, name: str) -> None:
        self._env.step(_fresh(self._choices()[name]))
        self._settle()

    def observe(self) -> dict[str, Any]:
        if not self._seen:
            return {}
        agent, observation, _ = self._seen[-1]
        rewards = {str(who): reward for who, _, reward in self._seen}
        entries = {k: v for k, v in _entries(observation).items() if k != "action_mask"}
        return entries | {"agent": agent, "rewards": rewards}

    def check(self) -> None:
        for _, _, reward in self._seen:
            check_reward(reward)
        if not self.over:  # what an agent sees when it is done is not laid down
            check_observation(self._env.observation_space(self._seen[-1][0]), self._seen[-1][1])


def _wrappers(env: Any) -> Iterator[str]:
    while env is not None:
        yield type(env).__name__
        env = vars(env).get("env")


class PettingZoo(_Environment):
    def __init__(self, make: Callable[[], Any], sample: Any) -> None:
        super().__init__(make, sample)
        self._named: dict[Any, dict[str, Any]] = {}
        # That wrapper makes an illegal move a part of the game, so it is tried unasked.
        self.forfeits = "TerminateIllegalWrapper" in _wrappers(sample)
        self.features = (*STANDARD, *[REFUSES_ILLEGAL] * self.forfeits)

    def _begin(self, env: Any, seed: int) -> Play:
        return play_of(_Cycle(env, self._named, seed), env)

    def illegal(self, play: Play) -> Sequence[str]:
        return list(play.owner.those(legal=False))
