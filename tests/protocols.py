"""Small protocols, and a simulated participant who goes through their sessions without a window."""

import tomlkit

from tandem.studies._protocol.presets import preset
from tandem.studies._protocol.reading import validate
from tandem.studies._sessions.study import Entrance
from tests.waiting import wait_for

PIN = "0420"
LIVE, PILOT = Entrance("live"), Entrance("pilot")
FORM = {
    "name": "after",
    "title": "Afterwards",
    "when": "end",
    "questions": [
        {"name": "comment", "text": "Any comment?", "kind": "text"},
        {"name": "fun", "text": "Fun?", "kind": "scale", "low": 1, "high": 5},
    ],
}


def tiny(**changes):
    """Two matches of tic-tac-toe. A change to a section is merged into it."""
    table = preset("quick", "tiny") | {
        "design": {"games": ["tictactoe"], "condition_order": "latin", "side": "first"},
        "opponent": {"engine": "classic", "simulations": 60},
        "adviser": {"engine": "classic", "simulations": 300},
        "referee": {"simulations": 1000},
        "groups": [{"name": "all", "matches": ["assisted", "alone"]}],
        "checks": [{"name": "ok", "text": "Ready?", "choices": ["No", "Yes"], "answer": "Yes"}],
        "questionnaires": [FORM],
        "lab": {"pin": PIN},
    }
    table["texts"]["consent"] = "May we?"
    for key, change in changes.items():
        table[key] = table.get(key, {}) | change if isinstance(change, dict) else change
    return table


def tiny_protocol(**changes):
    return validate(tiny(**changes))


def varied():
    """Connect Four over two sittings, with every kind of advice, match and question."""
    steering = ["disable", "prioritise"]
    groups = [
        {"name": "helped", "training": ["asked"], "matches": ["alone", "second", "alone"]},
        {"name": "control", "matches": ["alone"] * 3, "optional": ["asked"]},
    ]
    return tiny_protocol(
        title="<b>R&D</b> $x$",
        design={"games": ["connect4"], "condition_order": "fixed", "sittings": 2},
        conditions=[
            {
                "name": "second",
                "assisted": True,
                "steering": steering,
                "advice": "after-first-choice",
            },
            {"name": "asked", "assisted": True, "advice": "on-request"},
            {"name": "alone", "assisted": False},
        ],
        groups=groups,
        questionnaires=preset("quick", "tiny")["questionnaires"],
    )


def write(folder, file="study.toml", **changes):
    path = folder / file
    path.write_text(tomlkit.dumps(tiny(**changes)), "utf-8")
    return path


def answers(step, text="fine"):
    right = {check.name: check.answer for check in step.checks}
    return {
        q.name: right.get(q.name) or {"text": text, "number": "30"}.get(q.kind) or q.options[0]
        for q in step.questions
    }


def play(session, page, moves=None, confirmed=lambda snapshot: None):
    """Plays the first legal move each time, to the end or for so many `moves`."""
    seen, sent = [], None

    def listen(snapshot):
        confirmed(snapshot)
        seen.append(snapshot)

    def ready():
        now = seen and seen[-1]
        assert not (now and now.failure), now.failure
        if now:
            match.start(now)
            if now.prompt:
                match.rate(now, now.prompt.low)
        waits = now and now.persons_turn and not (now.advice and now.advice.running)
        return now and (now.over or (waits and now.stage != sent)) and now

    match = session.play(page, listen)
    while not (now := wait_for(ready)).over and moves != 0:
        sent, moves = now.stage, moves and moves - 1
        match.play(now, now.playable[0])
    return now


def go_through(session, until=("thanks", "farewell"), text="fine"):
    """Returns the first page whose kind or key is in `until`."""
    page = session.page()
    while not {page.step.kind, page.step.key}.intersection(until):
        if page.setup:
            play(session, page)
        page = session.submit(page.step, answers(page.step, text))
        assert not page.complaints
    return page
