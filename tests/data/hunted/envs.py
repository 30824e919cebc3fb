"""Environments as a developer writes them."""

from typing import ClassVar

import gymnasium
import numpy as np
import pettingzoo
from gymnasium.spaces import Box, Discrete


class Slope(gymnasium.Env):
    observation_space, action_space = Box(0, 5, (1,)), Discrete(2)

    def reset(self, seed=None, options=None):
        self.x = np.zeros(1, np.float32)
        return self.x, {}

    def step(self, action):
        self.x = self.x + np.float32(action)
        return self.x, 0.0, not action, False, {}


class Bids(pettingzoo.ParallelEnv):
    metadata: ClassVar = {}
    possible_agents: ClassVar = ["ann", "bob"]
    render_mode = None

    def observation_space(self, agent):
        return Discrete(1)

    def action_space(self, agent):
        return Discrete(3)

    def reset(self, seed=None, options=None):
        self.agents = self.possible_agents[:]
        return dict.fromkeys(self.agents, 0), {agent: {} for agent in self.agents}

    def step(self, actions):
        agents, self.agents = self.agents, []
        shares = {agent: actions[agent] / (sum(actions.values()) - 3) for agent in agents}
        done, infos = dict.fromkeys(agents, True), {agent: {} for agent in agents}
        return dict.fromkeys(agents, 0), shares, done, dict.fromkeys(agents, False), infos
