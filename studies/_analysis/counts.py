"""Counts of people and of chances, in words."""

from collections import Counter
from collections.abc import Iterable

from tandem.studies._analysis.measures import Rate
from tandem.studies._common.words import counted, listed
from tandem.studies._protocol.participant import KINDS, Participant


def out_of(share: Rate) -> str:
    return f"{share.hits:,} of {share.chances:,}"


def headcount(people: Iterable[Participant]) -> str:
    """Such as "3 participants and 2 simulated participants". Empty for nobody."""
    kinds = Counter(one.kind for one in people)
    names = {kind: f"{kind} participant".removeprefix("live ") for kind in KINDS if kinds[kind]}
    return listed([counted(kinds[kind], name) for kind, name in names.items()])
