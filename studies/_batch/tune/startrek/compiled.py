"""The fast way in: the player reads the screen's messages before they become text."""

from tandem.engine._fuzzy.inference import Brain, express
from tandem.games._kernel.jit import Ints
from tandem.games._kernel.record import Floats
from tandem.games._startrek.galaxy import begin
from tandem.games._startrek.messages import Say
from tandem.games._startrek.rules import obey, score
from tandem.games._startrek.state import PLAYING, MessageLog, Scenario, Voyage
from tandem.studies._batch.tune.startrek.memory import Memory, forget, observe
from tandem.studies._batch.tune.startrek.player import choose

MAX_COMMANDS = 5000  # fighting takes no time, so a bad player could otherwise go on for ever


def play(
    game: Voyage,
    screen: MessageLog,
    memory: Memory,
    brain: Brain,
    mission: Scenario,
    players: Floats,  # a row of genes each
    seeds: Ints,
    results: Floats,  # for each player and seed: the score, and 1 for a win
    log: Floats,  # the last game's commands, as many as fit
) -> None:
    for player in range(len(players)):
        express(brain, players[player])
        for index in range(len(seeds)):
            begin(game, screen, mission, seeds[index])
            forget(memory, mission.by_distance)
            for command in range(MAX_COMMANDS):
                if game.ending != PLAYING:
                    break
                observe(memory, screen)
                choose(memory, brain)
                if command < len(log):
                    log[command, 0], log[command, 1] = memory.verb, memory.first
                    log[command, 2] = memory.second
                obey(game, screen, memory.verb, memory.first, memory.second)
            results[player, index, 0] = score(game)
            results[player, index, 1] = game.ending == Say.WON
