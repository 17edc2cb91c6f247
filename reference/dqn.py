"""A small network, trained on the loss of `reference.deep` from a replay buffer."""

from collections import deque
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np

from reference.control import epsilon_greedy
from reference.deep import dqn_targets, loss_gradient_in_q
from reference.mdp import Table
from reference.planning import check_discount


class Network(NamedTuple):
    """One hidden layer of tanh units, and one output for each action."""

    W_hidden: Table
    b_hidden: Table
    W_out: Table
    b_out: Table

    @classmethod
    def random(cls, inputs: int, units: int, outputs: int, rng: np.random.Generator) -> "Network":
        return cls(
            rng.normal(0, inputs**-0.5, (inputs, units)),
            np.zeros(units),
            rng.normal(0, units**-0.5, (units, outputs)),
            np.zeros(outputs),
        )

    def hidden(self, states: Table) -> Table:
        return np.tanh(states @ self.W_hidden + self.b_hidden)

    def values(self, states: Table) -> Table:
        return self.hidden(states) @ self.W_out + self.b_out

    def gradient(self, states: Table, actions: Any, y: Table) -> "Network":
        """The gradient of the loss in each weight, with the targets y held constant."""
        hidden = self.hidden(states)
        in_q = loss_gradient_in_q(self.values(states), actions, y)
        in_sums = (in_q @ self.W_out.T) * (1 - hidden**2)
        return Network(states.T @ in_sums, in_sums.sum(axis=0), hidden.T @ in_q, in_q.sum(axis=0))

    def descend(self, gradient: "Network", alpha: float) -> "Network":
        return Network(*(own - alpha * slope for own, slope in zip(self, gradient, strict=True)))


def train_dqn(
    env: Any,
    steps: int,
    alpha: float,
    gamma: float,
    epsilon: float,
    *,
    rng: np.random.Generator,
    units: int = 16,
    batch_size: int = 32,
    capacity: int = 5_000,
    target_lag: int = 1,
) -> Network:
    """Takes that many epsilon-greedy steps, and after each a gradient step on a random batch.

    The network's input is the flattened observation, which for a `Discrete` space is one-hot. The
    target network is renewed every `target_lag` steps, so with 1 it is the network itself.
    """
    check_discount(gamma)
    space = env.observation_space
    network = Network.random(gym.spaces.flatdim(space), units, env.action_space.n, rng)
    buffer: deque[tuple[Any, ...]] = deque(maxlen=capacity)
    x: Any = None
    for step in range(steps):
        if step % target_lag == 0:
            target = network
        if x is None:
            x = gym.spaces.flatten(space, env.reset()[0])
        a = epsilon_greedy(network.values(x[None]), 0, epsilon, rng=rng)
        observation, r, terminated, truncated, _ = env.step(a)
        x_next = gym.spaces.flatten(space, observation)
        buffer.append((x, a, r, x_next, terminated))
        x = None if terminated or truncated else x_next

        batch = [buffer[row] for row in rng.integers(len(buffer), size=batch_size)]
        states, actions, rewards, next_states, ended = map(np.array, zip(*batch, strict=True))
        y = dqn_targets(rewards, target.values(next_states), ended, gamma)
        network = network.descend(network.gradient(states, actions, y), alpha)
    if not all(np.isfinite(weights).all() for weights in network):
        raise ValueError("The weights are no longer finite. Try a smaller alpha.")
    return network
