"""Exact values of an MDP, by linear algebra. They share no arithmetic with the sweeps they test."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from reference.mdp import Model, Table, validate
from reference.planning import check_discount, shape_of

_ROUNDING = 1e-12


@dataclass(frozen=True)
class Matrices:
    """An MDP as arrays. `of` trusts its model, so that grading need not validate every case."""

    T: Table
    """T[s, a, s'], the chance to reach s' with the episode still going."""
    R: Table
    """R[s, a], the mean reward. It is minus infinity if s does not offer a."""

    @classmethod
    def of(cls, P: Model) -> "Matrices":
        n_states, n_actions = shape_of(P)
        T = np.zeros((n_states, n_actions, n_states))
        R = np.full((n_states, n_actions), -np.inf)
        for s in P:
            for a, outcomes in P[s].items():
                R[s, a] = sum(p * r for p, _, r, _ in outcomes)
                for p, s_next, _, terminated in outcomes:
                    T[s, a, s_next] += 0 if terminated else p
        return cls(T, R)

    def action_values(self, V: Table, gamma: float) -> Table:
        return self.R + gamma * (self.T @ V)

    def policy_values(self, policy: ArrayLike, gamma: float) -> Table:
        """Solves V = R + gamma * T V, for the rows that the policy picks."""
        rows = np.arange(len(self.R)), np.asarray(policy)
        T = self.T[rows]
        if gamma == 1 and np.abs(np.linalg.eigvals(T)).max() > 1 - 1e-9:
            raise ValueError("With gamma = 1 the policy must end the episode from every state.")
        return np.asarray(np.linalg.solve(np.eye(len(T)) - gamma * T, self.R[rows]), dtype=float)

    def optimal_values(self, gamma: float) -> Table:
        """Policy iteration (Sutton and Barto, 4.3), for gamma below 1."""
        policy = self.R.argmax(axis=1)
        # Actions that differ only by rounding could take turns for ever.
        tried = set()
        while policy.tobytes() not in tried:
            tried.add(policy.tobytes())
            V = self.policy_values(policy, gamma)
            Q = self.action_values(V, gamma)
            better = Q.max(axis=1) > V + _ROUNDING * np.abs(V).max()
            policy = np.where(better, Q.argmax(axis=1), policy)
        return V


def policy_values(P: Model, policy: ArrayLike, gamma: float) -> Table:
    """V of the policy that takes the action policy[s] in state s."""
    check_discount(gamma)
    P, actions = validate(P), np.asarray(policy)
    if actions.shape != (len(P),) or any(actions[s].item() not in P[s] for s in P):
        raise ValueError(f"The policy must give each of the {len(P)} states an action it offers.")
    return Matrices.of(P).policy_values(actions.astype(int), gamma)


def optimal_values(P: Model, gamma: float) -> Table:
    """V*. Q* is `planning.action_values` of it."""
    check_discount(gamma)
    if gamma == 1:
        raise ValueError("The exact optimum needs gamma below 1. Use value_iteration instead.")
    return Matrices.of(validate(P)).optimal_values(gamma)
