"""Deep Q-learning and REINFORCE (Sutton and Barto, 16.5 and 13.3). This file can be handed in.

The keyword-only arguments are extras that the exercises leave out: the weights of a target
network, and REINFORCE without its factor gamma ** t.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Floats = NDArray[np.float64]
    Ints = NDArray[np.int_]
    Flags = NDArray[np.bool_]


def dqn_targets(rewards: Floats, next_q: Floats, terminated: Flags, gamma: float) -> Floats:
    """Return y, of shape (B,): each row's reward plus gamma times its largest value in next_q.

    A terminated row's target is its reward alone, even if its next_q is not zero.
    """
    _check_input(rewards, gamma)
    return np.where(terminated, rewards, rewards + gamma * next_q.max(axis=1))


def dqn_loss(
    q: Floats, actions: Ints, rewards: Floats, next_q: Floats, terminated: Flags, gamma: float
) -> float:
    """Return the mean over the rows i of (y[i] - q[i, actions[i]]) ** 2, a number.

    y holds the targets, as in dqn_targets.
    """
    y = dqn_targets(rewards, next_q, terminated, gamma)
    return float(np.mean((y - chosen_values(q, actions)) ** 2))


def dqn_gradient(
    W: Floats,
    states: Floats,
    actions: Ints,
    rewards: Floats,
    next_states: Floats,
    terminated: Flags,
    gamma: float,
    *,
    target_W: Floats | None = None,
) -> Floats:
    """Return the gradient of dqn_loss in W, of shape (d, m), with the targets y held constant.

    The network is linear: q = states @ W and next_q = next_states @ W.
    """
    next_q = next_states @ (W if target_W is None else target_W)
    y = dqn_targets(rewards, next_q, terminated, gamma)
    return states.T @ loss_gradient_in_q(states @ W, actions, y)


def reinforce_gradient(
    theta: Floats,
    episode: list[tuple[int, int, float]],
    gamma: float,
    *,
    discount_steps: bool = True,
) -> Floats:
    """Return the sum over t of gamma ** t * G_t * grad log pi(a_t | s_t), shaped like theta.

    pi(. | s) is softmax(theta[s]), each step of the episode is (s, a, r), and G_t is the
    discounted return from step t on.
    """
    pi = softmax(theta)
    rewards = [r for _, _, r in episode]
    _check_input(rewards, gamma)
    G = returns_from(rewards, gamma)
    gradient = np.zeros(theta.shape)
    for t, (s, a, _) in enumerate(episode):
        weight = gamma**t if discount_steps else 1
        gradient[s] += weight * G[t] * log_policy_gradient(pi[s], a)
    return gradient


def chosen_values(q: Floats, actions: Ints) -> Floats:
    chosen: Floats = q[np.arange(len(q)), actions]
    return chosen


def loss_gradient_in_q(q: Floats, actions: Ints, y: Floats) -> Floats:
    """Where backpropagation starts. Only the value of the action taken is in the loss."""
    gradient = np.zeros(q.shape)
    gradient[np.arange(len(q)), actions] = -2 * (y - chosen_values(q, actions)) / len(q)
    return gradient


def softmax(theta: Floats) -> Floats:
    weights = np.exp(theta - theta.max(axis=1, keepdims=True))
    pi: Floats = weights / weights.sum(axis=1, keepdims=True)
    return pi


def returns_from(rewards: list[float], gamma: float) -> list[float]:
    """G_t for each step t."""
    G = list(rewards)
    for t in reversed(range(len(G) - 1)):
        G[t] += gamma * G[t + 1]
    return G


def log_policy_gradient(chances: Floats, a: int) -> Floats:
    """The gradient of log pi(a | s) in theta[s], where `chances` is pi(. | s)."""
    gradient = -chances
    gradient[a] += 1
    return gradient


def _check_input(rewards: Floats | list[float], gamma: float) -> None:
    if not 0 <= gamma <= 1:
        raise ValueError(f"gamma must be from 0 to 1, not {gamma}.")
    if not np.isfinite(rewards).all():
        raise ValueError("A reward must be a finite number.")
