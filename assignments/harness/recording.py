"""The environment that a training loop is given, which records the actions taken in it."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np

from assignments.harness.forms import Case, as_action

# How far a loop may run on past the episodes that it was asked for.
SPARE_STEPS = 8_000


class World(NamedTuple):
    """Dynamics that follow from the actions alone, and that end whatever the policy is."""

    moves: list[list[tuple[int, float]]]
    """For each state and action, the next state and the reward."""
    terminal: int
    plan: list[tuple[int, int, bool]]
    """For each episode in turn, over and over: its start, its length, and whether it is cut off."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.moves), max(map(len, self.moves))

    def episode(self, number: int) -> tuple[int, int, bool]:
        return self.plan[number % len(self.plan)]

    def move(self, s: int, a: int, last: bool, cut: bool) -> tuple[int, float, bool, bool]:
        """The next state, the reward, terminated and truncated."""
        s_next, reward = self.moves[s][a]
        if last and not cut:
            return self.terminal, reward, True, False
        return s_next, reward, False, last


class EnvironmentMisuse(Exception):
    """A loop used the environment in a way that Gymnasium leaves undefined."""


class TooManyEpisodes(EnvironmentMisuse):
    pass


class _Actions(gym.spaces.Discrete):
    """Draws its samples by the hundred, since one at a time they would take most of a step."""

    def __init__(self, n: int) -> None:
        super().__init__(n)
        self._drawn: list[np.int64] = []

    def seed(self, seed: int | None = None) -> Any:
        self._drawn = []
        return super().seed(seed)

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if mask is not None or probability is not None:
            return super().sample(mask, probability)
        if not self._drawn:
            self._drawn = list(self.np_random.integers(self.n, size=100))
        return self._drawn.pop()


class RecordingEnv(gym.Env[Any, Any]):
    def __init__(self, world: World, episodes: int) -> None:
        self._world, self._episodes = world, episodes
        n_states, self._n_actions = world.shape
        self.observation_space = gym.spaces.Discrete(n_states)
        self.action_space = _Actions(self._n_actions)
        self.played: list[list[int]] = []
        """The actions of each episode in which a step was taken."""
        self.seeds: list[Any] = []
        self._actions: list[int] = []
        self._steps_left, self._spare_steps = 0, SPARE_STEPS
        self._ended = "before env.reset()"

    @property
    def position(self) -> tuple[int, int]:
        """The current episode, and the steps taken in it so far."""
        return len(self.played) - bool(self._actions), len(self._actions)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[int, dict[str, Any]]:
        # The seed is left unused, so a loop that draws from `env.np_random` never repeats itself.
        self._seed, self._actions = seed, []
        self._state, self._steps_left, self._cut = self._world.episode(len(self.played))
        if len(self.played) >= self._episodes:
            self._spare_steps -= self._steps_left
            if self._spare_steps < 0:
                raise TooManyEpisodes(f"far more than {self._episodes} episodes were started")
        return self._state, {}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        if not self._steps_left:
            raise EnvironmentMisuse(f"env.step() was called {self._ended}")
        try:
            a = operator.index(action)
        except TypeError:
            a = -1
        if not 0 <= a < self._n_actions:
            a = as_action(action, self._n_actions, "env.step() was given")
        if not self._actions:
            self.played.append(self._actions)
            self.seeds.append(self._seed)
        self._actions.append(a)
        self._steps_left -= 1
        self._state, reward, terminated, truncated = self._world.move(
            self._state, a, not self._steps_left, self._cut
        )
        if not self._steps_left:
            self._ended = (
                f"after the episode had {'terminated' if terminated else 'been truncated'}"
            )
        return self._state, reward, terminated, truncated, {}

    def render(self) -> None:
        """There is nothing to see, and asking is harmless."""

    def record(self, table: Any) -> dict[str, Any]:
        """What goes back to the judge."""
        seeds = set(map(repr, self.seeds))
        same_seed = len(self.seeds) > 1 and len(seeds) == 1 and seeds != {"None"}
        return {"table": table, "actions": self.played, "same_seed": same_seed}


def train(loop: Callable[..., Any], case: Case) -> dict[str, Any]:
    """The driver of a function whose first argument is `env`, and which takes `episodes`."""
    env = RecordingEnv(World(**case["env"]), case["episodes"])
    return env.record(loop(*(case | {"env": env}).values()))
