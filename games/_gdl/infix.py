"""Reading the infix form of GDL, as in `next(on(X)) :- true(on(X)) & ~does(me,lift(X))`."""

import re
from collections import deque
from collections.abc import Callable, Iterator

from tandem.games._errors import SheetError
from tandem.games._gdl.terms import MAX_NESTING, Term, checked_word

_TOKEN = re.compile(r"\n|[%;][^\n]*|:-|::|==>|\w+(?:[.-]\w+)*|\S")
_END = "the end of the sheet"


def is_infix(text: str) -> bool:
    return bool(re.search(r"(?m)^[^%;(\n]*\brole ?\(", text))


def infix_sentences(text: str) -> Iterator[tuple[int, Term]]:
    """As the prefix form has them, each with its line."""
    reader = _Reader(text)
    while reader.tokens[0][0] != _END:
        line, head = reader.tokens[0][1], reader.term(0)
        yield line, ("<=", head, reader.either(0)) if reader.takes(":-") else head
        reader.takes(".")


class _Reader:
    def __init__(self, text: str) -> None:
        line, self.tokens = 1, deque[tuple[str, int]]()
        for token in _TOKEN.findall(text):
            line += token == "\n"
            if token in ("::", "==>"):
                cause = "operations with :: are not GDL: write rules for next, with true and does"
                raise SheetError(cause, line)
            if token[0] not in "\n%;":
                self.tokens.append((token, line))
        self.tokens.append((_END, self.tokens[-1][1]))

    def takes(self, token: str) -> bool:
        return self.tokens[0][0] == token and bool(self.tokens.popleft())

    def _lacks(self, wanted: str) -> SheetError:
        token, line = self.tokens[0]
        found = token if token == _END else repr(token[:20])
        return SheetError(f"{wanted} must come before {found}", line)

    def _series(self, read: Callable[[int], Term], separator: str, depth: int) -> list[Term]:
        if depth > MAX_NESTING:
            raise SheetError(f"brackets nest more than {MAX_NESTING} deep", self.tokens[0][1])
        parts = [read(depth)]
        while self.takes(separator):
            parts.append(read(depth))
        return parts

    def _close(self, inside: Term) -> Term:
        if not self.takes(")"):
            raise self._lacks("a )")
        return inside

    def either(self, depth: int) -> Term:
        return "or", *self._series(self._every, "|", depth)

    def _every(self, depth: int) -> Term:
        return "and", *self._series(self._condition, "&", depth)

    def _condition(self, depth: int) -> Term:
        negated = False
        while self.takes("~"):
            negated = not negated
        formula = self._close(self.either(depth + 1)) if self.takes("(") else self.term(depth)
        return ("not", formula) if negated else formula

    def term(self, depth: int) -> Term:
        """A variable begins with a capital or with _, and each bare _ is another one."""
        word, line = self.tokens[0]
        if word == _END or not re.match(r"\w", word):
            raise self._lacks("a name")
        self.tokens.popleft()
        if checked_word(word, line)[0].isupper() or word[0] == "_":
            return f"?{word}{len(self.tokens) if word == '_' else ''}"
        if not self.takes("(") or self.takes(")"):
            return word.lower()
        return self._close((word.lower(), *self._series(self.term, ",", depth + 1)))
