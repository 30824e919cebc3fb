"""A protocol in the words of a methods paragraph."""

import itertools
from collections.abc import Sequence

from tandem.studies._common.words import counted, listed
from tandem.studies._protocol.assignment import completion, cycle
from tandem.studies._protocol.conditions import Condition
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.players import (
    SEARCHES,
    AdviserSection,
    EngineSection,
    NamedAdviser,
    OpponentSection,
    RefereeSection,
)
from tandem.studies._protocol.trials import TrialsSection

_TIMING = {
    "always": "advice on every move",
    "on-request": "advice on request",
    "after-first-choice": "advice after a recorded first choice",
}
_CONTROL = {
    "person": "",
    "narrowed": "only moves within the margin can be played",
    "coin": "a coin gives half of the turns to the adviser",
    "choice": "the participant can let the adviser move",
}
_GAME_ORDERS = {
    "fixed": "in that order",
    "latin": "in orders given by a Williams Latin square",
    "one-each": "one of them each",
}


def describe_design(protocol: FrozenProtocol) -> list[str]:
    """Sentences in the present tense, which suits a plan as well as a report."""
    design = protocol.design
    games = listed([game.about.title for game in design.games])
    order = f", {_GAME_ORDERS[design.game_order]}" if design.games[1:] else ""
    groups = [
        f"“{group.name}” ({'; '.join(map(_run, group.matches))}"
        + (f"; after {len(group.training)} for training" if group.training else "")
        + (f"; then up to {len(group.optional)} optional" if group.optional else "")
        + ")"
        for group in protocol.groups
    ]
    has_matches = not all(one.trials for one in protocol.played)
    latin = design.condition_order == "latin"
    aids = {aid for condition in protocol.conditions for aid in condition.aids}
    grading = [aid for aid in ("review", "practice", "progress") if aid in aids]
    sentences = [
        f"Participants play {games}{order}, "
        + f"moving {design.side}, " * has_matches
        + f"in {counted(design.sittings, 'sitting')}.",
        f"The opponent is {_engine(protocol.opponent)}." * has_matches,
        f"The adviser is {_adviser(protocol.adviser)}, in three intervals."
        * any(one.assisted and not one.adviser for one in protocol.conditions),
        *(f"The adviser “{one.name}” is {_adviser(one)}." for one in protocol.advisers),
        *map(_trials, protocol.trials),
        f"The conditions are {listed([_condition(c) for c in protocol.conditions])}.",
        f"In each game they come, by group, as {listed(groups)}.",
        "Conditions change places between participants by a Williams Latin square." * latin,
        "Allocation is by concealed randomisation in permuted blocks."
        if design.allocation == "random"
        else "Allocation is by rotation.",
        f"It is stratified by {design.stratify}." * bool(design.stratify),
        completion(cycle(protocol)),
        f"Every move is graded by a separate referee: {_engine(protocol.referee)}.",
        f"Its grades are shown only after a match, through {listed(grading)}."
        if grading
        else "Its grades are not shown.",
    ]
    return list(filter(None, sentences))


def _run(names: Sequence[str]) -> str:
    runs = ((name, len(list(same))) for name, same in itertools.groupby(names))
    return ", ".join(name + f" {count} times" * (count > 1) for name, count in runs)


def _engine(player: EngineSection | RefereeSection) -> str:
    if isinstance(player, OpponentSection) and player.engine == "evolved":
        return f"alpha-beta to depth {player.depth}, over {len(player.weights)} evolved weights"
    if isinstance(player, RefereeSection) and player.engine == "learned":
        return (
            f"Tandem's learned referee with a budget of {player.simulations:,}, which gives a "
            "practical Q by a discounted alpha-beta search, proves exact results apart from it, "
            "and revises both when the match is over"
        )
    if player.engine in SEARCHES and player.engine.startswith("level"):
        return f"UCT at Tandem's level {player.engine.removeprefix('level')} of 8"
    if player.engine not in SEARCHES:
        return f"the engine “{player.engine}” from another package, as in the table below"
    seconds = player.seconds if isinstance(player, EngineSection) else None
    budget = f"{seconds:g} seconds" if seconds else f"{player.simulations:,} simulations"
    threads = f" on {player.threads} threads" if player.threads > 1 else ""
    tuned = isinstance(player, EngineSection) and player.exploration is not None
    constant = (
        f", C = {player.exploration:g}" if isinstance(player, EngineSection) and tuned else ""
    )
    return f"UCT ({player.engine}{constant}) with {budget} per move{threads}"


def _adviser(adviser: AdviserSection) -> str:
    parts = [_engine(adviser)] if adviser.engine else []
    if adviser.code:
        parts.append(f"the experimenter's own, {adviser.code} (SHA-256 {adviser.sha256[:12]})")
    if isinstance(adviser, NamedAdviser) and adviser.accuracy:
        shares = ", then ".join(f"{share:.0%}" for share in adviser.accuracy)
        parts.append(f"scripted to be right in {shares} of the trials, rounded to whole trials")
    if adviser.overconfidence:
        parts.append(f"with its Q shifted by {adviser.overconfidence:+g} points")
    return ", ".join(parts)


def _trials(trials: TrialsSection) -> str:
    feedback = {"never": "no feedback", "practice": "feedback in practice", "always": "feedback"}
    return (
        f"The trials “{trials.name}” are drawn from {counted(len(trials.rows), 'position')} in "
        f"{trials.order} order, after {trials.practice} for practice, with {trials.choices} moves "
        f"to choose from and {feedback[trials.feedback]}."
    )


def _condition(condition: Condition) -> str:
    parts = [f"the trials “{condition.trials}”" * bool(condition.trials)]
    if condition.assisted:
        steering = f"can {listed(condition.steering)} moves" if condition.steering else ""
        display = f"display: {condition.display}"
        parts += [
            f"the adviser “{condition.adviser}”" * bool(condition.adviser),
            _TIMING[condition.advice] * (condition.display != "none"),
            f"delayed by {condition.delay:g} s" * bool(condition.delay),
            f"only where its move leads by {condition.critical or 0:g}" * bool(condition.critical),
            f"at most {condition.uses} times" * bool(condition.uses),
            steering or "no steering" if condition.display == "table" else display,
            _CONTROL[condition.control],
        ]
    else:
        parts.append("unassisted")
    parts.append(f"{condition.time_limit or 0:g} s per move" * bool(condition.time_limit))
    parts.append(f"aids: {', '.join(condition.aids)}" * bool(condition.aids))
    return f"“{condition.name}” ({'; '.join(filter(None, parts))})"
