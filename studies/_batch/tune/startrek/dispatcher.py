"""The slow way in: the player reads text and types, as a person does."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tandem.engine._fuzzy.inference import Brain
from tandem.games._kernel.cache import specialise
from tandem.games._kernel.record import Floats, new_record
from tandem.games._startrek.console import ASK_COMMAND, ASK_CONSENT, Console
from tandem.games._startrek.state import REPAIR, VERBS, MessageLog
from tandem.studies._batch.tune.startrek.compiled import MAX_COMMANDS
from tandem.studies._batch.tune.startrek.memory import Memory, forget, observe
from tandem.studies._batch.tune.startrek.parser import parse
from tandem.studies._batch.tune.startrek.player import choose


@dataclass(frozen=True)
class Exchange:
    inputs: Floats
    disabled: int
    command: tuple[int, float, float]
    typed: str
    answer: str  # the game's


def _respond(memory: Memory, screen: MessageLog, brain: Brain) -> None:
    observe(memory, screen)
    choose(memory, brain)


@functools.cache
def _kernel() -> Callable[[Memory, MessageLog, Brain], None]:
    return specialise(_respond, new_record(Memory), new_record(MessageLog), new_record(Brain))


def converse(console: Console, text: str, brain: Brain, by_distance: bool) -> Iterator[Exchange]:
    """Play a game whose first screen is `text`."""
    memory, screen, respond = new_record(Memory), new_record(MessageLog), _kernel()
    forget(memory, by_distance)
    for _ in range(MAX_COMMANDS):
        if console.prompt is None:
            return
        messages = [[*message, 0, 0, 0, 0][:5] for message in parse(text)]
        screen.lines[: len(messages)], screen.count = messages, len(messages)
        respond(memory, screen, brain)
        command = int(memory.verb), float(memory.first), float(memory.second)
        typed = list(_dispatch(console, *command))
        text = console.read()
        yield Exchange(memory.inputs.copy(), int(memory.disabled), command, " ".join(typed), text)


def _dispatch(console: Console, verb: int, *numbers: float) -> Iterator[str]:
    """Answer each prompt as it comes. A number that is asked for again is withdrawn."""
    words = (
        ["yes"] if verb == REPAIR else [VERBS[verb], *(repr(n).removesuffix(".0") for n in numbers)]
    )
    if console.prompt == ASK_CONSENT and verb != REPAIR:
        console.type("no")
    asked = None
    for word in [*words, ""]:
        again, asked = console.prompt == asked, console.prompt
        console.type("" if again else word)
        yield word
        if console.prompt in (ASK_COMMAND, ASK_CONSENT, None):
            return
