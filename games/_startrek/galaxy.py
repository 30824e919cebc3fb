"""Making a galaxy, entering its quadrants, and looking at them."""

from tandem.games._kernel.bits import count
from tandem.games._kernel.jit import kernel
from tandem.games._kernel.rng import scramble
from tandem.games._startrek.geometry import AROUND, SLACK, place_at
from tandem.games._startrek.messages import DOCKED, GREEN, OUTSIDE, RED, SHORT_SCAN, YELLOW, Say
from tandem.games._startrek.state import (
    FULL_ENERGY,
    FULL_TORPEDOES,
    MOST_HERE,
    NOWHERE,
    PLAYING,
    MessageLog,
    Scenario,
    Voyage,
    any_place,
    one_of_eight,
    say,
    uniform,
)

_MAP, _BASES, _KLINGONS, _PLAY = range(4)


@kernel
def begin(game: Voyage, screen: MessageLog, mission: Scenario, seed: int) -> None:
    """Bases and Klingons have dice of their own, so more of either leaves all else as it was."""
    seed = scramble(seed)
    game.dice = scramble(seed ^ _MAP)
    game.first_stardate = 100 * int(20 + 20 * uniform(game))
    game.quadrant = 8 * one_of_eight(game) + one_of_eight(game)
    game.sector = 8 * one_of_eight(game) + one_of_eight(game)
    for quadrant in range(64):
        game.stars[quadrant], game.klingons[quadrant] = 1 + one_of_eight(game), 0
    game.bases = game.first_klingons = 0
    if mission.klingons:
        _stock(game, mission, seed)
    else:
        _stock_at_random(game)
    game.dice = scramble(seed ^ _PLAY)
    game.ending, game.by_distance, game.elapsed = PLAYING, mission.by_distance, 0.0
    game.klingons_left, game.charted, game.found = game.first_klingons, 0, 0
    game.energy, game.shields, game.torpedoes = FULL_ENERGY, 0.0, FULL_TORPEDOES
    for device in range(8):
        game.devices[device] = 0.0
    screen.count = 0
    start = game.first_stardate
    say(screen, Say.BRIEFING, game.first_klingons, start, start + game.limit, count(game.bases))
    enter(game, screen)
    short_scan(game, screen)


@kernel
def _stock(game: Voyage, mission: Scenario, seed: int) -> None:
    game.limit = mission.stardates
    game.dice = scramble(seed ^ _BASES)
    while count(game.bases) < mission.bases:
        game.bases |= 1 << any_place(game)
    game.dice = scramble(seed ^ _KLINGONS)
    while game.first_klingons < mission.klingons:
        quadrant = any_place(game)
        if game.klingons[quadrant] < MOST_HERE:
            game.klingons[quadrant] += 1
            game.first_klingons += 1


@kernel
def _stock_at_random(game: Voyage) -> None:
    while game.first_klingons == 0:  # once in 1.6 million galaxies there would be nothing to win
        game.bases = 0
        for quadrant in range(64):
            luck = uniform(game)
            game.klingons[quadrant] = int(luck < 0.02) + int(luck < 0.05) + int(luck < 0.2)
            game.first_klingons += game.klingons[quadrant]
            if uniform(game) < 0.04:
                game.bases |= 1 << quadrant
    if not game.bases:
        game.bases = 1 << game.quadrant
    game.limit = 25 + int(10 * uniform(game))
    if game.first_klingons > game.limit:
        game.limit = game.first_klingons + 1


@kernel
def code_of(game: Voyage, quadrant: int) -> int:
    base = game.bases >> quadrant & 1
    return int(100 * game.klingons[quadrant] + 10 * base + game.stars[quadrant])


@kernel
def _chart(game: Voyage, quadrant: int) -> int:
    if not game.charted >> quadrant & 1:
        game.charted |= 1 << quadrant
        game.found += game.klingons[quadrant]
    return code_of(game, quadrant)


@kernel
def objects(game: Voyage) -> int:
    return game.foe_bits | game.base_bits | game.star_bits


@kernel
def empty_sector(game: Voyage) -> int:
    taken, sector = objects(game) | 1 << game.sector, game.sector
    while taken >> sector & 1:
        sector = any_place(game)
    return sector


@kernel
def enter(game: Voyage, screen: MessageLog) -> None:
    """Lay the ship's quadrant out afresh: nothing is kept from an earlier visit."""
    game.delay = 0.5 * uniform(game)
    _chart(game, game.quadrant)
    game.foe_bits = game.base_bits = game.star_bits = 0
    for foe in range(game.klingons[game.quadrant]):
        game.foe_sectors[foe] = empty_sector(game)
        game.foe_bits |= 1 << game.foe_sectors[foe]
        game.foe_energies[foe] = 200 * (0.5 + uniform(game))
    if game.bases >> game.quadrant & 1:
        game.base_bits = 1 << empty_sector(game)
    for _ in range(game.stars[game.quadrant]):
        game.star_bits |= 1 << empty_sector(game)
    say(screen, Say.ENTERING, game.quadrant)
    if game.foe_bits:
        say(screen, Say.COMBAT_AREA)
        if game.shields <= 200:
            say(screen, Say.SHIELDS_LOW)


@kernel
def short_scan(game: Voyage, screen: MessageLog) -> None:
    """It also docks the ship, even when the sensors are broken."""
    game.docked = AROUND[game.sector] & game.base_bits != 0
    if game.docked:
        game.energy, game.shields, game.torpedoes = FULL_ENERGY, 0.0, FULL_TORPEDOES
        say(screen, Say.DOCKING)
    if game.devices[SHORT_SCAN] < 0:
        say(screen, Say.BLIND)
        return
    calm = YELLOW if game.energy < 300 else GREEN
    condition = DOCKED if game.docked else RED if game.foe_bits else calm
    tenths = 10 * game.first_stardate + int(10 * game.elapsed + SLACK)
    total = int(game.energy + game.shields)
    say(screen, Say.MAP, game.sector, game.foe_bits, game.base_bits, game.star_bits)
    say(screen, Say.POSITION, tenths, condition, game.quadrant, game.sector)
    say(screen, Say.SUPPLIES, game.torpedoes, total, int(game.shields), game.klingons_left)


@kernel
def long_scan(game: Voyage, screen: MessageLog) -> None:
    for row in range((game.quadrant >> 3) - 1, (game.quadrant >> 3) + 2):
        say(screen, Say.SCAN_ROW)
        for offset in range(3):
            quadrant = place_at(row, (game.quadrant & 7) - 1 + offset)
            code = OUTSIDE if quadrant == NOWHERE else _chart(game, quadrant)
            screen.lines[screen.count - 1, 1 + offset] = code
