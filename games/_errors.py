"""The base of all Tandem's errors, and why a game or a move cannot be had."""


class TandemError(Exception):
    """A failure that a person can do something about. Its text names the cause."""


class IllegalMoveError(TandemError, ValueError):
    """A move is malformed, or the rules do not allow it here."""


class UnknownGameError(TandemError, ValueError):
    """No game has this name, or the one that does cannot be used."""


class SheetError(UnknownGameError):
    """A rule sheet is not a game that Tandem can play."""

    def __init__(self, cause: str, line: int | None = None, origin: str = "") -> None:
        super().__init__(cause, line, origin)
        self.cause, self.line, self.origin = cause, line, origin

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.origin, f"line {self.line}" if self.line else ""]))
        return f"{place}: {self.cause}" if place else self.cause
