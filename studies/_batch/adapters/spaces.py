"""Gymnasium's spaces: named actions from one, and why a value is not in one."""

import copy
import math
from typing import Any

from tandem.studies._batch.adapters.interface import AS_DECLARED, Failure
from tandem.studies._common.own_code import one_line

_SAMPLES = 24  # that stand for a space that is not Discrete, beside its corners


def _listed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _listed(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_listed(item) for item in value]
    value = value.tolist() if hasattr(value, "tolist") else value
    return _listed(value) if isinstance(value, list) else _rounded(value)


def _rounded(value: Any) -> Any:
    return round(value, 4) if isinstance(value, float) else value


def named_actions(space: Any) -> dict[str, Any]:
    if type(space).__name__ == "Discrete":
        first = int(getattr(space, "start", 0))
        return {str(action): action for action in range(first, first + int(space.n))}
    space = copy.deepcopy(space)
    space.seed(0)
    values = [space.sample() for _ in range(_SAMPLES)]
    if type(space).__name__ == "Box" and space.is_bounded():
        middle = ((space.low + space.high) / 2).astype(space.dtype)
        values = [space.low, middle, space.high, *values]
    return {one_line(_listed(value), repr, 2000): value for value in values}


def check_observation(space: Any, observation: Any) -> None:
    if not space.contains(observation):
        parts = getattr(space, "spaces", None)
        if isinstance(parts, dict) and isinstance(observation, dict):
            for key in parts.keys() & observation.keys():
                check_observation(parts[key], observation[key])
        kind = getattr(observation, "dtype", type(observation).__name__)
        detail = f"{one_line(_listed(observation), limit=100)} ({kind}) is not in {one_line(space)}"
        raise Failure(AS_DECLARED, "an observation is not in its space", detail)


def check_reward(reward: Any, bounds: tuple[float, float] | None = None) -> None:
    if not (hasattr(reward, "__float__") and math.isfinite(reward)):
        raise Failure(AS_DECLARED, "a reward is no finite number", one_line(reward, repr, 60))
    if bounds and not bounds[0] <= reward <= bounds[1]:
        raise Failure(AS_DECLARED, "a reward is outside reward_range", f"it is {reward}")
