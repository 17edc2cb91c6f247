from dataclasses import dataclass

import numpy as np

NEGLIGIBLE = 1e-3


@dataclass
class Backup:
    V: np.ndarray
    gamma: float

    def of(self, outcomes) -> float:
        total = 0.0
        for probability, s_next, reward, terminated in outcomes:
            future = 0.0 if terminated else self.V[s_next]
            total += probability * (reward + self.gamma * future)
        return total


def discounted_return(rewards, gamma) -> float:
    result = 0.0
    for reward in reversed(rewards):
        result = reward + gamma * result
    return result


def action_values(P, V, gamma) -> dict:
    backup = Backup(V, gamma)
    return {
        s: {a: backup.of(o for o in outcomes if o[0] >= NEGLIGIBLE) for a, outcomes in row.items()}
        for s, row in P.items()
    }


def greedy_policy(P, V, gamma) -> np.ndarray:
    backup = Backup(V, gamma)
    policy = np.zeros(len(P), dtype=int)
    for s, row in P.items():
        # Walking into a wall gets the agent nowhere.
        moves = [a for a in row if any(o[1] != s for o in row[a])] or list(row)
        policy[s] = max(moves, key=lambda a: backup.of(row[a]))
    return policy


def policy_evaluation(P, policy, gamma, tol) -> np.ndarray:
    backup = Backup(np.zeros(len(P)), gamma)
    unsettled = set(P)
    while unsettled:
        for s in sorted(unsettled):
            value = backup.of(P[s][policy[s]])
            if abs(value - backup.V[s]) < tol:
                unsettled.remove(s)
            backup.V[s] = value
    return backup.V


def value_iteration(P, gamma, tol) -> np.ndarray:
    backup = Backup(np.zeros(len(P)), gamma)
    while True:
        changes = []
        for s, row in P.items():
            value = max(map(backup.of, row.values()))
            changes.append(abs(value - backup.V[s]))
            backup.V[s] = value
        if max(changes) < tol:
            return backup.V


def q_value_iteration(P, gamma, tol) -> np.ndarray:
    Q = np.zeros((len(P), len(P[0])))
    while True:
        backup = Backup(Q.max(axis=1), gamma)
        delta = 0.0
        for s, row in P.items():
            for a, outcomes in row.items():
                previous = Q[s, a]
                Q[s, a] = backup.of(outcomes)
            delta = max(delta, abs(Q[s, a] - previous))
        if delta < tol:
            return Q


def state_reward_value_iteration(T, r, gamma, sweeps) -> np.ndarray:
    V = np.zeros(T.shape[0])
    for _ in range(sweeps):
        V = (r[:, np.newaxis] + gamma * np.inner(T, V)).max(axis=1)
    return V
