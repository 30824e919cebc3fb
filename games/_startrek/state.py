"""The state of a game, its dice and its screen.

A quadrant or a sector is a place from 0 to 63: 8 times its row plus its column, both from 0 at the
top left. A set of places is a word of bits.
"""

from typing import Annotated, NamedTuple

from tandem.games._kernel.bits import shift_down
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.record import Floats
from tandem.games._kernel.rng import advance, below
from tandem.games._startrek.messages import Say

FULL_ENERGY, FULL_TORPEDOES = 3000.0, 10
MOST_HERE = 3  # Klingons in a quadrant
NOWHERE = -1
PLAYING = 0
NAV, SRS, LRS, PHA, TOR, SHE, DAM, COM, XXX, REPAIR = range(10)
VERBS = ("nav", "srs", "lrs", "pha", "tor", "she", "dam", "com", "xxx")  # REPAIR answers an offer


class Scenario(NamedTuple):
    """With no Klingons given, all three counts are drawn as in the listing."""

    klingons: int = 0
    stardates: int = 0
    bases: int = 0
    by_distance: bool = False  # a jump takes a stardate for each row and column, not one in all


class MessageLog:
    """What the last command showed."""

    count: int
    lines: Annotated[Ints, 32, 5]  # a message each; no command shows more than 24


class Voyage:
    dice: int
    ending: int  # PLAYING, or the message that ended the game
    by_distance: bool
    first_stardate: int
    limit: int
    elapsed: float
    # The galaxy.
    klingons: Annotated[Ints, 64]
    stars: Annotated[Ints, 64]
    bases: int
    charted: int  # a charted code is never out of date, since only the ship changes anything
    first_klingons: int
    klingons_left: int
    found: int  # Klingons that have been on the chart
    # The ship.
    quadrant: int
    sector: int
    energy: float  # free: the shields' is not in it
    shields: float
    torpedoes: int
    devices: Annotated[Floats, 8]  # below 0 is broken
    docked: bool
    # This quadrant. Its Klingons are the first `klingons[quadrant]` of these, in order of placing.
    foe_sectors: Annotated[Ints, MOST_HERE]
    foe_energies: Annotated[Floats, MOST_HERE]
    foe_bits: int
    base_bits: int
    star_bits: int
    delay: float


@kernel
def uniform(game: Voyage) -> float:
    game.dice = advance(game.dice)
    return shift_down(game.dice, 11) / 2.0**53


@kernel
def one_of_eight(game: Voyage) -> int:
    """The listing's slightly uneven draw, counted from 0."""
    return int(7.98 * uniform(game) + 0.01)


@kernel
def any_place(game: Voyage) -> int:
    game.dice = advance(game.dice)
    return below(game.dice, 64)


@kernel
def say(screen: MessageLog, message: Say, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None:
    line = screen.lines[screen.count]
    line[0], line[1], line[2], line[3], line[4] = message, a, b, c, d
    screen.count += 1


@kernel
def end(game: Voyage, screen: MessageLog, ending: Say, rating: int = 0) -> None:
    game.ending = ending
    say(screen, ending, rating)
