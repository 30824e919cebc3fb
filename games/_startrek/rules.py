"""The commands: what each asks for, when it is refused, and in what order things happen."""

import math

import numpy as np

from tandem.games._kernel.bits import count, lowest
from tandem.games._kernel.jit import kernel
from tandem.games._startrek.combat import fire_phasers, fire_torpedo, klingons_fire
from tandem.games._startrek.flight import klingons_move, pass_time, travel, wear
from tandem.games._startrek.galaxy import long_scan, short_scan
from tandem.games._startrek.geometry import CRAWL, SLACK, aim_at, distance, steps_at
from tandem.games._startrek.messages import (
    COMPUTER,
    DAMAGE_CONTROL,
    ENGINES,
    LONG_SCAN,
    PHASERS,
    SHIELD_CONTROL,
    TUBES,
    Say,
)
from tandem.games._startrek.state import (
    COM,
    DAM,
    LRS,
    NAV,
    PHA,
    PLAYING,
    REPAIR,
    SHE,
    SRS,
    TOR,
    XXX,
    MessageLog,
    Voyage,
    end,
    say,
)

UNASKED = math.nan
CHART, STATUS, KLINGONS, BASE, CALCULATOR, REGIONS = range(6)  # the computer's functions

_NO_DEVICE = -1
_NEEDS = np.full(REPAIR + 1, _NO_DEVICE)  # the device without which a verb is refused
_NEEDS[[LRS, PHA, TOR, SHE, COM]] = LONG_SCAN, PHASERS, TUBES, SHIELD_CONTROL, COMPUTER


@kernel
def obey(game: Voyage, screen: MessageLog, verb: int, first: float, second: float) -> None:
    """Carry out a command of an unfinished game. For a number that is UNASKED, ask instead."""
    screen.count = 0
    device = _NEEDS[verb]
    if device != _NO_DEVICE and game.devices[device] < 0:
        say(screen, Say.OUT_OF_ORDER, device)
    elif verb in (NAV, PHA, TOR):
        if _may_act(game, screen, verb, first, second):
            _act(game, screen, verb, first, second)
    elif verb == SRS:
        short_scan(game, screen)
    elif verb == LRS:
        long_scan(game, screen)
    elif verb == SHE:
        _set_shields(game, screen, first)
    elif verb == DAM or (verb == COM and first == STATUS):
        _report(game, screen, verb == COM)
    elif verb == COM:
        _compute(game, screen, first)
    elif verb == REPAIR:
        _repair(game, screen)
    elif verb == XXX:
        end(game, screen, Say.RESIGNED)
    within_reach = game.energy + (game.shields if game.devices[SHIELD_CONTROL] >= 0 else 0.0)
    if game.ending == PLAYING and within_reach <= 10:
        end(game, screen, Say.STRANDED)


@kernel
def _may_act(game: Voyage, screen: MessageLog, verb: int, first: float, second: float) -> bool:
    crawling = game.devices[ENGINES] < 0
    if verb == PHA:
        if not game.foe_bits:
            say(screen, Say.NO_KLINGON)
        elif first <= 0:
            say(screen, Say.CANCELLED)
        elif not first <= game.energy:
            say(screen, Say.ASK_PHASERS, int(game.energy))
    elif verb == TOR and game.torpedoes == 0:
        say(screen, Say.NO_TORPEDO)
    elif math.isnan(first):
        say(screen, Say.ASK_COURSE)
    elif not 1 <= first <= 9:
        say(screen, Say.BAD_COURSE)
    elif verb == NAV:
        if math.isnan(second):
            say(screen, Say.ASK_WARP, 2 if crawling else 80)
        elif second == 0:
            say(screen, Say.CANCELLED)
        elif crawling and second > CRAWL:
            say(screen, Say.WARP_LIMITED)
        elif not 0 < second <= 8:
            say(screen, Say.BAD_WARP)
        elif game.energy < steps_at(second):
            say(screen, Say.TOO_LITTLE_ENERGY, int(game.energy))
    return screen.count == 0


@kernel
def _act(game: Voyage, screen: MessageLog, verb: int, first: float, second: float) -> None:
    if verb == PHA:
        fire_phasers(game, screen, first)
    elif verb == TOR:
        fire_torpedo(game, screen, first)
    else:
        klingons_move(game)
    klingons_fire(game, screen)
    if verb == NAV and game.ending == PLAYING:
        wear(game, screen, second)
        travel(game, screen, first, second)


@kernel
def _set_shields(game: Voyage, screen: MessageLog, level: float) -> None:
    total = game.energy + game.shields
    if math.isnan(level):
        say(screen, Say.ASK_SHIELDS, int(total))
    elif level < 0 or level == game.shields:
        say(screen, Say.CANCELLED)
    elif level > total:
        say(screen, Say.TOO_LITTLE_ENERGY, int(total))
    else:
        game.energy, game.shields = total - level, level
        say(screen, Say.SHIELDS, int(level))


@kernel
def _repair_time(game: Voyage) -> float:
    """As the base quotes it, or 0 if it offers no repair."""
    broken = 0
    for device in range(8):
        broken += int(game.devices[device] < 0)
    if not (game.docked and broken):
        return 0.0
    time = 0.1 * broken + game.delay
    return time if time < 1 else 0.9


@kernel
def _report(game: Voyage, screen: MessageLog, with_status: bool) -> None:
    if with_status:
        tenths = int(10 * (game.limit - game.elapsed) + 10 * SLACK)
        say(screen, Say.STATUS, game.klingons_left, tenths, count(game.bases))
    if game.devices[DAMAGE_CONTROL] < 0:
        say(screen, Say.OUT_OF_ORDER, DAMAGE_CONTROL)
    else:
        for device in range(8):
            say(screen, Say.DEVICE, device, math.floor(100 * game.devices[device] + SLACK))
    if _repair_time(game):
        say(screen, Say.OFFER, int(100 * _repair_time(game)))


@kernel
def _repair(game: Voyage, screen: MessageLog) -> None:
    time = _repair_time(game)
    if not time:
        say(screen, Say.NO_REPAIR)
        return
    for device in range(8):
        game.devices[device] = max(game.devices[device], 0.0)
    say(screen, Say.OVERHAULED)
    pass_time(game, screen, time + 0.1)


@kernel
def _bearing(game: Voyage, screen: MessageLog, message: Say, sector: int) -> None:
    course, _ = aim_at(game.sector, sector)
    say(screen, message, round(100 * course), round(100 * distance(game.sector, sector)))


@kernel
def _compute(game: Voyage, screen: MessageLog, function: float) -> None:
    if function < 0:
        say(screen, Say.CANCELLED)
    elif function == CHART:
        say(screen, Say.CHART)
    elif function == KLINGONS:
        if not game.foe_bits:
            say(screen, Say.NO_KLINGON)
        for foe in range(game.klingons[game.quadrant]):
            _bearing(game, screen, Say.KLINGON_BEARING, game.foe_sectors[foe])
    elif function == BASE:
        if game.base_bits:
            _bearing(game, screen, Say.BASE_BEARING, lowest(game.base_bits))
        else:
            say(screen, Say.NO_BASE)
    elif function == CALCULATOR:
        say(screen, Say.CALCULATOR)
    elif function == REGIONS:
        say(screen, Say.REGIONS)
    else:
        say(screen, Say.ASK_FUNCTION)


@kernel
def score(game: Voyage) -> float:
    """Vorachart and Takagi's, from 0 to 1: Klingons destroyed, Klingons found, and time saved."""
    destroyed = game.first_klingons - game.klingons_left
    saved = max(0.0, 1 - game.elapsed / game.limit) if game.ending == Say.WON else 0.0
    return (0.6 * destroyed + 0.3 * game.found) / game.first_klingons + 0.1 * saved
