"""Phasers, torpedoes, shields, and the Klingons' reply."""

import math

from tandem.games._kernel.jit import kernel
from tandem.games._startrek.galaxy import objects
from tandem.games._startrek.geometry import along, distance, first_in_line, heading
from tandem.games._startrek.messages import COMPUTER, Say
from tandem.games._startrek.state import (
    NOWHERE,
    MessageLog,
    Voyage,
    end,
    one_of_eight,
    say,
    uniform,
)

TORPEDO_ENERGY = 2


@kernel
def blow(energy: float, sectors: float, luck: float) -> int:
    """What phasers or a Klingon deal at this distance."""
    return int(energy / sectors * (2 + luck))


@kernel
def fire_phasers(game: Voyage, screen: MessageLog, amount: float) -> None:
    game.energy -= amount
    if game.devices[COMPUTER] < 0:
        say(screen, Say.INACCURATE)
        amount *= uniform(game)
    share, foe = math.floor(amount / game.klingons[game.quadrant]), 0
    while foe < game.klingons[game.quadrant]:
        sector = game.foe_sectors[foe]
        hit = blow(share, distance(game.sector, sector), uniform(game))
        if hit >= game.foe_energies[foe]:
            _kill(game, screen, foe)
            continue
        if hit <= 0.15 * game.foe_energies[foe]:
            say(screen, Say.UNHARMED, sector)
        else:
            game.foe_energies[foe] -= hit
            say(screen, Say.WOUNDED, sector, hit, math.ceil(game.foe_energies[foe]))
        foe += 1


@kernel
def fire_torpedo(game: Voyage, screen: MessageLog, course: float) -> None:
    game.torpedoes -= 1
    game.energy = max(0.0, game.energy - TORPEDO_ENERGY)
    target = first_in_line(game.sector, course, objects(game))
    down, right = heading(course)
    for step in range(1, 8):
        sector = along(game.sector, down, right, step, 0.5)
        if sector != NOWHERE:
            say(screen, Say.TRACK, sector)
        if sector == target:
            break
    if target == NOWHERE:
        say(screen, Say.MISSED)
    elif game.star_bits >> target & 1:
        say(screen, Say.ABSORBED, target)
    elif game.base_bits >> target & 1:
        game.bases &= ~(1 << game.quadrant)
        game.base_bits, game.docked = 0, False
        say(screen, Say.BASE_DESTROYED)
    else:
        foe = 0
        while game.foe_sectors[foe] != target:
            foe += 1
        _kill(game, screen, foe)


@kernel
def _kill(game: Voyage, screen: MessageLog, foe: int) -> None:
    say(screen, Say.KILLED, game.foe_sectors[foe])
    game.foe_bits &= ~(1 << game.foe_sectors[foe])
    game.klingons[game.quadrant] -= 1
    game.klingons_left -= 1
    for later in range(foe, game.klingons[game.quadrant]):
        game.foe_sectors[later] = game.foe_sectors[later + 1]
        game.foe_energies[later] = game.foe_energies[later + 1]
    if game.klingons_left == 0:
        pace = game.first_klingons / max(game.elapsed, 0.1)  # a win may take no time at all
        end(game, screen, Say.WON, int(1000 * pace * pace))


@kernel
def klingons_fire(game: Voyage, screen: MessageLog) -> None:
    if game.foe_bits and game.docked:
        say(screen, Say.SHELTERED)
        return
    for foe in range(game.klingons[game.quadrant]):
        luck, sector = uniform(game), game.foe_sectors[foe]
        hit = blow(game.foe_energies[foe], distance(game.sector, sector), luck)
        game.shields = max(0.0, game.shields - hit)
        game.foe_energies[foe] /= 3 + luck
        say(screen, Say.HIT, sector, hit, int(game.shields))
        if game.shields == 0:
            end(game, screen, Say.DESTROYED)
            return
        if hit >= 20 and hit / game.shields > 0.02 and uniform(game) < 0.6:
            device = one_of_eight(game)
            game.devices[device] -= hit / game.shields + 0.5 * uniform(game)
            say(screen, Say.DAMAGED, device)
