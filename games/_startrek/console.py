"""The game as a conversation in text: a screen, a prompt, a typed line, and so on."""

import functools
import math
import re
from collections.abc import Callable, Generator
from importlib.resources import files

from tandem.games._kernel.cache import specialise
from tandem.games._kernel.record import new_record
from tandem.games._startrek import galaxy, rules
from tandem.games._startrek.geometry import aim
from tandem.games._startrek.messages import WORDING, Say
from tandem.games._startrek.rules import UNASKED
from tandem.games._startrek.screen import show
from tandem.games._startrek.state import PLAYING, REPAIR, VERBS, MessageLog, Scenario, Voyage

ASK_COMMAND, ASK_CONSENT = "Command?", "Accept (yes or no)?"
COMMANDS = """\
  nav  move the ship             tor  fire a torpedo
  srs  short-range scan          she  set the shields
  lrs  long-range scan           dam  damage report, and repair at a base
  pha  fire the phasers          com  the computer
  xxx  resign                    help the rules"""

_QUESTIONS = {message for message in WORDING if message.name.startswith("ASK_")}
_Talk = Generator[str, str, None]  # gives prompts, and takes the answers


@functools.cache
def kernels() -> tuple[Callable[..., None], Callable[..., None]]:
    game, screen = new_record(Voyage), new_record(MessageLog)
    return (
        specialise(galaxy.begin, game, screen, Scenario(), 0),
        specialise(rules.obey, game, screen, 0, 0.0, 0.0),
    )


class Console:
    def __init__(self, mission: Scenario, seed: int) -> None:
        self.game, self._screen = new_record(Voyage), new_record(MessageLog)
        begin, self._obey = kernels()
        begin(self.game, self._screen, mission, seed)
        self._shown: list[str] = []
        self._ahead: list[str] = []  # answers typed on the command's line
        self._talk = self._converse()
        self.prompt: str | None = next(self._talk)  # None when the game is over

    def read(self) -> str:
        """What has appeared since the last time, without the prompt."""
        text, self._shown = "\n".join(self._shown), []
        return text

    def type(self, line: str) -> None:
        try:
            self.prompt = self._talk.send(line)
        except StopIteration:
            self.prompt = None

    def _converse(self) -> _Talk:
        self._show()
        while self.game.ending == PLAYING:
            word, *self._ahead = (yield ASK_COMMAND).lower().split() or [""]
            if word[:3] in VERBS:
                yield from self._command(VERBS.index(word[:3]))
            elif word[:3] in ("hel", "?"):
                help_file = files("tandem.resources").joinpath("startrek/help.md")
                self._shown.append(help_file.read_text("utf-8"))
            else:
                self._shown.append(COMMANDS)

    def _command(self, verb: int) -> _Talk:
        numbers = [UNASKED, UNASKED]
        self._obey(self.game, self._screen, verb, *numbers)
        while (last := self._show()) in _QUESTIONS:
            prompt, number = self._shown.pop(), None
            while number is None:
                number = _number((yield from self._answer(prompt)))
                if number is None:
                    self._shown.append("Type a number, or nothing to cancel.")
            numbers[last == Say.ASK_WARP] = number
            if math.isnan(number):
                self._shown.append(WORDING[Say.CANCELLED])
                return
            self._obey(self.game, self._screen, verb, *numbers)
        if last == Say.CALCULATOR:
            yield from self._calculate()
        elif last == Say.OFFER and (yield from self._answer(ASK_CONSENT)).lower()[:1] == "y":
            yield from self._command(REPAIR)

    def _answer(self, prompt: str) -> Generator[str, str, str]:
        return self._ahead.pop(0) if self._ahead else (yield prompt).strip()

    def _calculate(self) -> _Talk:
        points: list[int] = []
        for prompt in ("From (row,column)?", "To (row,column)?"):
            coordinates = re.fullmatch(r"([1-8])[,; ]+([1-8])", (yield from self._answer(prompt)))
            if not coordinates:
                self._shown.append("A point is a row and a column from 1 to 8, as in 3,5.")
                return
            points += map(int, coordinates.groups())
        north, east = points[0] - points[2], points[3] - points[1]
        course, steps = aim(north, east)
        bearing = f"Course {course:.2f}, distance {math.hypot(north, east):.2f}."
        self._shown.append(bearing if steps else "Those are the same point.")

    def _show(self) -> int:
        """Returns the last message's code."""
        messages = self._screen.lines[: self._screen.count].tolist()
        self._shown += [line for message in messages for line in show(self.game, message)]
        return int(messages[-1][0])


def _number(text: str) -> float | None:
    """UNASKED for an empty line, and None for what is no number. 0,5 is a half; 1,000 is not."""
    if not text:
        return UNASKED
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        text = text.replace(",", "")
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
