"""XCS's parameters, under the literature's symbols."""

from typing import NamedTuple


class Parameters(NamedTuple):
    size: int  # N: the most classifiers, counting copies
    alpha: float = 0.1  # how far accuracy falls once the error passes epsilon_0
    beta: float = 0.2  # the learning rate
    gamma: float = 0.71  # the discount of a step
    delta: float = 0.1  # below this share of the mean fitness, deletion is likelier
    epsilon_0: float = 10.0  # an error below this is as good as none
    nu: int = 5  # how steeply accuracy falls with error
    theta_ga: float = 25.0  # mean steps between two runs of the GA in a niche
    theta_del: int = 20  # experience before fitness counts in deletion
    theta_sub: int = 20  # experience before a classifier may subsume
    chi: float = 0.5  # the probability of crossover
    mu: float = 0.01  # the probability of mutation, for each attribute and the action
    p_hash: float = 0.33  # the probability that covering leaves an attribute open
    p_explore: float = 0.02  # the probability of a random action
    initial_prediction: float = 0.0
    initial_error: float = 0.0
    initial_fitness: float = 0.0
    ga_subsumption: bool = False
    set_subsumption: bool = False
    # The rest are for hunting. Exploration starts higher by this much, and that extra is halved
    # after so many failures, so the hunter keeps looking for as long as it has found nothing.
    curiosity: float = 0.0
    half_life: float = 1.0
    draw_reward: float = 100.0  # a failure of the target is worth FAILURE_REWARD


FAILURE_REWARD = 1000.0

PAPER = Parameters(size=100)
TUNED = Parameters(
    size=4000,
    beta=0.05,
    gamma=0.95,
    theta_ga=400.0,
    p_hash=0.0,
    p_explore=0.005,
    initial_prediction=100.0,  # hopeful, so that a move that is new gets tried
    initial_fitness=0.01,
    ga_subsumption=True,
    curiosity=0.25,
    half_life=150.0,
    draw_reward=0.0,
)
