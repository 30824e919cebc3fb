"""Moving the ship, and what time does to it."""

from tandem.games._kernel.jit import kernel
from tandem.games._startrek.galaxy import empty_sector, enter, objects, short_scan
from tandem.games._startrek.geometry import (
    BLOCKED,
    LEFT,
    SLACK,
    blocks_apart,
    fly,
    jump,
    local_stardates,
    steps_at,
)
from tandem.games._startrek.messages import Say
from tandem.games._startrek.state import (
    PLAYING,
    MessageLog,
    Voyage,
    end,
    one_of_eight,
    say,
    uniform,
)

MOVE_ENERGY = 10  # on top of one unit a step


@kernel
def klingons_move(game: Voyage) -> None:
    for foe in range(game.klingons[game.quadrant]):
        game.foe_bits &= ~(1 << game.foe_sectors[foe])
        game.foe_sectors[foe] = empty_sector(game)
        game.foe_bits |= 1 << game.foe_sectors[foe]


@kernel
def wear(game: Voyage, screen: MessageLog, warp: float) -> None:
    """The crew's repairs on the way, and then a random event."""
    for device in range(8):
        if game.devices[device] < 0:
            state = game.devices[device] + min(warp, 1.0)
            game.devices[device] = -0.1 if -0.1 < state < 0 else state
            if state >= 0:
                say(screen, Say.REPAIRED, device)
    if uniform(game) < 0.2:
        device = one_of_eight(game)
        if uniform(game) < 0.6:
            game.devices[device] -= 1 + 5 * uniform(game)
            say(screen, Say.DAMAGED, device)
        else:
            game.devices[device] += 1 + 3 * uniform(game)
            say(screen, Say.IMPROVED, device)


@kernel
def travel(game: Voyage, screen: MessageLog, course: float, warp: float) -> None:
    steps, start = steps_at(warp), game.quadrant
    how, sector, _ = fly(game.sector, course, steps, objects(game))
    if how == BLOCKED:
        say(screen, Say.BLOCKED, sector)
    elif how == LEFT:
        game.quadrant, arrival, at_edge = jump(start, game.sector, course, steps)
        if game.quadrant != start or not objects(game) >> arrival & 1:
            sector = arrival
        if at_edge:
            say(screen, Say.EDGE, sector)
    game.sector = sector
    game.energy -= steps + MOVE_ENERGY
    if game.energy < 0:
        game.energy, game.shields = 0.0, max(0.0, game.shields + game.energy)
    stardates = local_stardates(warp)
    if game.quadrant != start:
        stardates = blocks_apart(start, game.quadrant) if game.by_distance else 1.0
    pass_time(game, screen, stardates)
    if game.ending == PLAYING:
        if game.quadrant != start:
            enter(game, screen)
        short_scan(game, screen)


@kernel
def pass_time(game: Voyage, screen: MessageLog, stardates: float) -> None:
    game.elapsed += stardates
    if game.elapsed > game.limit + SLACK:
        end(game, screen, Say.OUT_OF_TIME)
