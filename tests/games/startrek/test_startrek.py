"""The rules of Star Trek, and playing it in text."""

import collections
import io
import itertools
import random

import numpy as np
import pytest

from tandem.app.cli._main import main
from tandem.games._kernel.record import new_record
from tandem.games._startrek import geometry, messages
from tandem.games._startrek.combat import blow
from tandem.games._startrek.console import ASK_COMMAND, ASK_CONSENT, Console, kernels
from tandem.games._startrek.messages import Say
from tandem.games._startrek.state import REPAIR, VERBS, MessageLog, Scenario, Voyage
from tests.games.startrek.plain_trek import PlainTrek, point, points


def place(row, column):
    return 8 * row + column - 9


def galaxy(mission, seed):
    game = new_record(Voyage)
    kernels()[0](game, new_record(MessageLog), mission, seed)
    return game


def scene(sector=(4, 4), foes=(), base=None, stars=(), broken=(), by_distance=False, **values):
    """A console on quadrant 3,2, with these things in it and one more Klingon far away."""
    console = Console(Scenario(1, 30, 1, by_distance), 0)
    game = console.game
    game.quadrant, game.sector, game.docked = place(3, 2), place(*sector), False
    game.klingons[:] = 0
    game.klingons[63], game.klingons[game.quadrant] = 1, len(foes)
    game.klingons_left = game.first_klingons = 1 + len(foes)
    game.foe_sectors[: len(foes)], game.foe_energies[:] = [place(*at) for at in foes], 200
    game.foe_bits = sum(1 << place(*at) for at in foes)
    game.star_bits = sum(1 << place(*at) for at in stars)
    game.base_bits, game.bases = (1 << place(*base), 1 << place(3, 2)) if base else (0, 0)
    game.devices[list(broken)] = -3
    for name, value in values.items():
        game[name] = value
    console.read()
    return console


def say(console, *lines):
    for line in lines:
        console.type(line)
    return console.read()


def test_a_jump_of_one_quadrant():
    game = (console := scene((5, 2))).game
    say(console, "nav", "7", "1")
    assert (point(game.quadrant), point(game.sector)) == ((4, 2), (5, 2))
    assert (game.energy, game.elapsed) == (3000 - 18, 1)


@pytest.mark.parametrize(
    ("star", "stop"), [((3, 5), (4, 4)), ((3, 6), (3, 5)), ((2, 7), (3, 6)), ((8, 1), (2, 8))]
)
def test_a_local_move_truncates_and_costs_the_same_when_blocked(star, stop):
    game = (console := scene(stars=[star])).game
    say(console, "nav 1.5 0.5")
    assert (point(game.sector), game.energy, game.elapsed) == (stop, 3000 - 14, 0.5)


def test_a_torpedo_rounds():
    lines = say(scene(), "tor 1.5").splitlines()
    assert [line.split()[-1] for line in lines] == ["4,5", "3,6", "3,7", "2,8", "misses."]


def test_the_worked_blows():
    assert (blow(300 // 2, 5, 0.5), blow(200, 4, 0.5)) == (75, 125)
    console = scene(foes=[(4, 8)], shields=500)
    half = 1 << 63  # the state of the dice from which u is 0.5
    before = (half - 1442695040888963407) * pow(6364136223846793005, -1, 2**64) % 2**64
    console.game.dice = np.uint64(before).view(np.int64)
    assert "by 125 units. Shields 375." in say(console, "tor 5")
    assert console.game.foe_energies[0] == pytest.approx(57.14, abs=0.005)


def test_every_aim_arrives():
    for start, goal in itertools.permutations(range(64), 2):
        course, steps = geometry.aim_at(start, goal)
        assert geometry.fly(start, course, steps, 0)[:2] == (geometry.STOPPED, goal)
        assert geometry.first_in_line(start, course, 1 << goal) == goal


@pytest.mark.parametrize(("by_distance", "stardates"), [(False, 1), (True, 4)])
def test_the_cost_of_a_long_jump(by_distance, stardates):
    console = scene(by_distance=by_distance)
    say(console, "nav 8 2")
    assert (point(console.game.quadrant), console.game.elapsed) == ((5, 4), stardates)


def test_the_deadline_itself_is_in_time_and_a_jump_can_pass_it():
    console = scene(elapsed=29)
    assert "run out" not in say(console, "nav 7 1")
    console.game.star_bits = console.game.foe_bits = console.game.devices[0] = 0
    assert say(console, "nav 7 1").endswith("Your time has run out.")
    assert console.prompt is None


def test_the_edge_does_not_put_the_ship_on_a_star():
    console = scene((4, 4), stars=[(1, 1)], quadrant=0)
    console.game.klingons[0] = 0
    assert "galaxy ends" in say(console, "nav 3.5 3")
    assert point(console.game.sector) == (1, 2)


def test_the_free_step_is_kept():
    game = (console := scene()).game
    say(console, "nav 1 0.09")
    assert (point(game.sector), game.elapsed) == ((4, 5), 0)


def test_docking_resupplies_shelters_and_offers_repair():
    console = scene(foes=[(1, 1)], base=(4, 5), broken=[2, 5], energy=50, shields=9, delay=0.25)
    assert "Condition docked" in say(console, "srs")
    assert (console.game.energy, console.game.shields) == (3000, 0)
    assert "shields the ship" in say(console, "pha 1")
    assert "in 0.45 stardates" in say(console, "dam")
    assert console.prompt == ASK_CONSENT
    say(console, "No")
    assert console.game.elapsed == 0
    say(console, "com 1 y")
    assert (console.game.elapsed, min(console.game.devices)) == (pytest.approx(0.55), 0)


def test_a_win_in_no_time_has_a_rating():
    console = scene(foes=[(4, 7)], klingons_left=1)
    assert "You have won" in say(console, "tor 1")


@pytest.mark.parametrize(
    ("broken", "typed", "answer"),
    [
        ([messages.ENGINES], "nav 1 0.3", "warp 0.2 at most"),
        ([messages.SHORT_SCAN], "srs", "show nothing"),
        ([messages.LONG_SCAN], "lrs", "Out of order: long-range"),
        ([messages.PHASERS], "pha", "Out of order: phasers"),
        ([messages.TUBES], "tor", "Out of order: torpedo"),
        ([messages.DAMAGE_CONTROL], "dam", "Out of order: damage"),
        ([messages.SHIELD_CONTROL], "she", "Out of order: shield"),
        ([messages.COMPUTER], "com", "Out of order: computer"),
        ([], "NAVIGATE 0.5", "from 1 to 9"),
        ([], "nav 1 9", "from 0 to 8"),
        ([], "nav 1 0", "Nothing changes"),
        ([], "she 3001", "3000 units are available"),
        ([], "pha 3001 0", "Nothing changes"),
        ([], "com 77 2", "Klingon: course 1.00, distance 3.00."),
        ([], "com 3", "no starbase"),
        ([], "com 4 2,2 2,2", "same point"),
        ([], "com 4 5,5 3,6", "Course 2.50, distance 2.24."),
        ([], "com 4 9,9", "as in 3,5"),
        ([], "com 5", "Betelgeuse"),
        ([], "com 0", "***"),
        ([], "help", "215 means"),
        ([], "what?", "resign"),
    ],
)
def test_refusals_and_questions_cost_nothing_and_draw_no_fire(broken, typed, answer):
    console = scene(foes=[(4, 7)], broken=broken)
    before = console.game.tobytes()
    assert answer in say(console, typed)
    assert (console.prompt, console.game.tobytes()) == (ASK_COMMAND, before)


def test_numbers_as_people_type_them():
    console = scene()
    assert "Type a number" in say(console, "she", "lots", "nan", " 1,000 ")
    say(console, "nav", "", "nav 1 0,25")
    assert (console.game.shields, point(console.game.sector)) == (1000, (4, 6))


def test_the_classic_galaxy_has_the_listings_averages():
    games = [galaxy(Scenario(), seed) for seed in range(2000)]
    assert np.mean([game.first_klingons for game in games]) == pytest.approx(17.28, abs=0.4)
    bases = [len(points(game.bases)) for game in games]
    assert (min(bases), np.mean(bases)) == (1, pytest.approx(2.56 + 0.96**64, abs=0.12))
    assert all(game.limit >= max(25, game.first_klingons) for game in games)
    assert {int(stars) for game in games for stars in game.stars} == set(range(1, 9))


@pytest.mark.parametrize("seed", range(10))
def test_more_klingons_are_added_to_the_same_galaxy(seed):
    small, large = galaxy(Scenario(10, 30, 3), seed), galaxy(Scenario(60, 50, 3), seed)
    assert (small.klingons.sum(), large.klingons.sum(), len(points(large.bases))) == (10, 60, 3)
    assert all(small.klingons <= large.klingons)
    assert max(large.klingons) <= 3
    for name in ("bases", "stars", "quadrant", "sector"):
        assert np.array_equal(small[name], large[name])


def test_random_commands_do_what_the_plain_rules_do():
    chance, screen, seen = random.Random(1), new_record(MessageLog), collections.Counter()
    for seed in range(400):
        game = galaxy(Scenario(chance.choice([2, 40]), 20, 40, seed % 2 == 0), seed)
        while not game.ending:
            plain = PlainTrek(game)
            verb = chance.choice(["nav"] * 4 + ["pha", "tor", "she", "srs", "repair"])
            if game.shields == 0 and chance.random() < 0.9:
                verb = "she"
            course = chance.choice([chance.randint(1, 9), chance.uniform(0.9, 9.1), 1 + 2 / 3])
            first = course if verb in ("nav", "tor") else chance.randint(-20, 2000)
            warp = chance.choice([0.05, 0.2, 0.5, 1, 1, chance.uniform(0, 8.5)])
            number = REPAIR if verb == "repair" else VERBS.index(verb)
            kernels()[1](game, screen, number, float(first), float(warp))
            seen.update(Say(code) for code in screen.lines[: screen.count, 0])
            assert plain.command(verb, first, warp) == (
                Say(game.ending).name if game.ending else None
            )
            if not game.ending:
                assert vars(PlainTrek(game)) == vars(plain)
                assert min(game.energy, game.shields, game.torpedoes) >= 0
                assert game.energy + game.shields <= 3000
                assert game.klingons_left == game.klingons.sum()
                assert game.first_klingons - game.klingons_left <= game.found <= game.first_klingons
                assert plain.sector not in plain.things()
    rare = "DESTROYED OUT_OF_TIME STRANDED EDGE BLOCKED OVERHAULED BASE_DESTROYED INACCURATE KILLED"
    assert [name for name in rare.split() if not seen[Say[name]]] == []


@pytest.mark.parametrize(
    ("command", "typed", "last"),
    [("play startrek", "lrs\nxxx\n", "resigned"), ("startrek --klingons 9", "", "input has ended")],
)
def test_a_person_plays_in_the_terminal(command, typed, last, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert main([*command.split(), "--seed", "1"]) == 0
    shown = capsys.readouterr().out
    assert "<E>" in shown
    assert last in shown.strip().splitlines()[-1]
