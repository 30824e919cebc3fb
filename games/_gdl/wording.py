"""Which of a move's words name cells, and how the move reads in a sentence."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from tandem.games._gdl.chart import Words, words_of
from tandem.games._gdl.look import Look, refusal
from tandem.games._kernel.grid import Cell

_PASSES = ("noop", "no-op", "no_op")
_SLOT = re.compile(r"\{([1-9])\}")


def _bare(move: str) -> Words:
    return words_of(move) or tuple(re.findall(r"[^\s()]+", move))


class MoveWords:
    def __init__(
        self, moves: Sequence[str], named: Mapping[Words, tuple[Cell, str]], look: Look
    ) -> None:
        self._named, self._size = named, len(next(iter(named), ()))
        self._templates = look.moves
        kinds: dict[tuple[str, int], list[Words]] = defaultdict(list)
        for words in map(_bare, moves):
            kinds[words[0], len(words)].append(words)
        self._starts = {kind: self._starts_in(each) for kind, each in kinds.items()}
        for verb, template in look.moves.items():
            if not (lengths := [length for name, length in kinds if name == verb]):
                raise refusal(f"no move is called {verb:.40}")
            if any(int(slot) >= min(lengths) for slot in _SLOT.findall(template)):
                raise refusal(f"a move called {verb} has only {min(lengths) - 1} words after that")
            if "{" in _SLOT.sub("", template):
                raise refusal(f"in the move {verb}, braces must hold a number from 1 to 9")
        self.meanings: dict[str, str] = {}  # of the words, where they can mean only one move
        for move in dict.fromkeys(moves):
            said = self._worded(move).lower()
            self.meanings[said] = "" if said in self.meanings else move

    def _starts_in(self, moves: Sequence[Words]) -> list[int]:
        """Where nearly all of these name a cell. A few may lead off the board."""
        starts, start = [], 1
        while self._size and start + self._size <= len(moves[0]):
            naming = sum(move[start : start + self._size] in self._named for move in moves)
            starts += [start] * (fits := naming > 0.7 * len(moves))
            start += self._size if fits else 1
        return starts

    def _keys(self, words: Words) -> dict[int, Words]:
        starts = self._starts.get((words[0], len(words)), ())
        keys = {start: words[start : start + self._size] for start in starts}
        return {start: key for start, key in keys.items() if key in self._named}

    def cells(self, move: str) -> list[Cell]:
        return [self._named[key][0] for key in self._keys(_bare(move)).values()]

    def say(self, move: str) -> str:
        """Moves that would read alike keep their brackets."""
        said = self._worded(move) if move.strip("() ") else move
        return said if self.meanings.get(said.lower()) == move else move

    def _worded(self, move: str) -> str:
        words = _bare(move)
        if template := self._templates.get(words[0]):
            return _SLOT.sub(lambda slot: words[int(slot[1])], template)
        keys, parts, place = self._keys(words), [], 0
        while place < len(words):
            if key := keys.get(place):
                parts += ["to"] * (place - self._size in keys) + [self._named[key][1]]
            else:
                parts.append(words[place].replace("_", " ").strip() or words[place])
            place += self._size if key else 1
        if len(keys) > 1 and parts[0] == "move":
            del parts[0]
        return "pass" if move in _PASSES else " ".join(parts)
