"""What to type at a text program's prompts."""

import functools
import re
from collections.abc import Mapping, Sequence
from typing import Any

_ODD = ("", "abc", "0", "-1", "0.5", "1000000")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_RANGE = re.compile(r"\d\s*(-|\.\.+|to|and)\s*-?\d", re.I)
_WORD = re.compile(
    r"(?m)^\s*[-*]?\s*(\w{1,12})(?:[).:]| {2,}| - | \(|$)|['\"`\[]([\w ]{1,20})['\"`\]]"
)
_MOST_WORDS = 40


def generalised(text: str) -> str:
    return _NUMBER.sub("#", " ".join(text.split()))


def _numbers(ends: Sequence[float]) -> list[str]:
    """Each end, what lies just beside it, and some from between."""
    low, high = min(ends), max(ends)
    inside = [low + (high - low) * tenth / 10 for tenth in range(11)]
    inside = [round(value) for value in inside] if high - low >= 2 else inside
    return [f"{value:.10g}" for value in (*ends, *inside)]


def _beside(ends: Sequence[float]) -> list[str]:
    return [f"{value:.10g}" for value in (min(ends) - 1, max(ends) + 0.5, max(ends) + 1)]


class Prompts:
    def __init__(self, described: Sequence[Mapping[str, Any]]) -> None:
        """Each has the keys of a [[prompts]] table."""
        self._described = [
            (re.compile(".*".join(map(re.escape, one["text"].split("*"))), re.I), one)
            for one in described
        ]
        self.answers = functools.lru_cache(4096)(self._answers)

    def describing(self, line: str) -> Mapping[str, Any] | None:
        line = " ".join(line.split())
        return next((one for pattern, one in self._described if pattern.search(line)), None)

    def commands(self) -> list[str]:
        return [answer for _, one in self._described for answer in one["answers"]]

    def _answers(self, prompt: str, words: tuple[str, ...]) -> list[str]:
        """Without a description, they are guessed from the prompt and from `words`."""
        if described := self.describing(prompt):
            ends, usual, odd = described["numbers"], list(described["answers"]), described["odd"]
        else:
            ends, odd = [float(number) for number in _NUMBER.findall(prompt)], True
            choices = re.findall(r"\w+(?=/)|(?<=/)\w+", prompt)
            choices += [quoted for _, quoted in _WORD.findall(prompt) if quoted]
            guesses = [*words, "y", "n", "1", "2", "3", "help"]
            usual = choices or ([] if _RANGE.search(prompt) else guesses)
        usual += _numbers(ends) if ends else []
        return list(dict.fromkeys(usual + [*_ODD, *(_beside(ends) if ends else ())] * odd))


def listed_words(screen: str) -> list[str]:
    """Those that look like commands: the first of a line in a menu, or in quotes."""
    return [first or quoted for first, quoted in _WORD.findall(screen)]


class Dialogue:
    """A text game, whatever carries its text. A subclass sets `prompt` to None at the end."""

    def __init__(self, prompts: Prompts) -> None:
        self._prompts, self._words = prompts, dict[str, None]()
        self.screen = ""  # all that was shown since the last answer
        self.prompt: str | None = None

    def show(self, screen: str, prompt: str | None) -> None:
        self.screen, self.prompt = screen, prompt
        if prompt is not None and not self._prompts.describing(prompt):
            for word in listed_words(screen)[: max(_MOST_WORDS - len(self._words), 0)]:
                self._words[word] = None

    @property
    def over(self) -> bool:
        return self.prompt is None

    def actions(self) -> list[str]:
        return self._prompts.answers(self.prompt or "", tuple(self._words))

    def observe(self) -> dict[str, Any]:
        reply = generalised(self.screen.strip().partition("\n")[0])
        return {"prompt": generalised(self.prompt or ""), "reply": reply, "screen": self.screen}
