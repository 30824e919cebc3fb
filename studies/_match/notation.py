"""Reading a list of moves."""

import re
from collections.abc import Iterable


def split_moves(texts: Iterable[str]) -> list[str]:
    """Moves as people type and paste them: between spaces, commas, semicolons or line ends."""
    moves: list[str] = []
    for text in texts:
        depth = 0  # a rule sheet's move is all that lies within its brackets
        for gap, word in re.findall(r"([\s,;\ufeff]*)([()]|[^\s,;\ufeff()]+)", text):
            if depth or (word == ")" and moves and not gap):
                moves[-1] += gap + word
            else:
                moves.append(word)
            depth = max(depth + (word == "(") - (word == ")"), 0)
    return moves
