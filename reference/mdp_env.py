"""Plays any finite MDP as a Gymnasium environment."""

from typing import Any

import gymnasium as gym
import numpy as np

from reference.mdp import Model, validate
from reference.planning import shape_of


class MDPEnv(gym.Env[Any, Any]):
    """Episodes begin in `start`, or if that is None in a state drawn uniformly.

    `info["action_mask"]` marks the actions that the state offers. Gymnasium lets an agent take any
    action of the space, so the others play the first that is offered: the optimal values stay the
    same. For a time limit, wrap it in `gymnasium.wrappers.TimeLimit`.
    """

    def __init__(self, P: Model, start: int | None = 0) -> None:
        self.P = validate(P)
        n_states, self._n_actions = shape_of(self.P)
        if start is not None and start not in self.P:
            raise ValueError(f"start must be one of the states 0 to {n_states - 1}, not {start}.")
        self.observation_space = gym.spaces.Discrete(n_states)
        self.action_space = gym.spaces.Discrete(self._n_actions)
        self._start = start
        self._state: int | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        start = self.np_random.integers(len(self.P)) if self._start is None else self._start
        self._state = int(start)
        return self._state, self._info(self._state)

    def step(self, action: Any) -> tuple[int, float, bool, bool, dict[str, Any]]:
        if self._state is None:
            raise gym.error.ResetNeeded("Call reset before the first step.")
        if action not in range(self._n_actions):
            raise ValueError(f"The actions are 0 to {self._n_actions - 1}, not {action}.")
        actions = self.P[self._state]
        outcomes = actions.get(int(action)) or actions[min(actions)]
        possible = [outcome for outcome in outcomes if outcome[0]]
        draw = self.np_random.random()
        for outcome in possible:
            draw -= outcome[0]
            if draw < 0:
                break
        _, self._state, reward, terminated = outcome
        return self._state, reward, terminated, False, self._info(self._state)

    def _info(self, s: int) -> dict[str, Any]:
        return {"action_mask": np.array([a in self.P[s] for a in range(self._n_actions)], np.int8)}
