from typing import Iterator, List, Sequence, Tuple

import numpy as np

Transition = Tuple[int, int, float, int, bool]


def _episodes(transitions: Sequence[Transition]) -> Iterator[List[Transition]]:
    cuts = [i + 1 for i, t in enumerate(transitions) if t[-1]] or [len(transitions)]
    for start, stop in zip([0] + cuts, cuts):
        yield list(transitions[start:stop])


def estimate_model(transitions: Sequence[Transition], n_states: int, n_actions: int):
    """Maximum-likelihood model. Terminal states have no way out."""
    counts = np.zeros((n_states, n_actions, n_states))
    rewards = np.zeros((n_states, n_actions))
    for s, a, r, s_next, _ in transitions:
        counts[s, a, s_next] += 1.0
        rewards[s, a] += r
    tries = np.maximum(counts.sum(axis=-1), 1.0)
    T, R = counts / tries[..., np.newaxis], rewards / tries
    terminal = [t[3] for t in transitions if t[-1]]
    T[terminal], R[terminal] = 0.0, 0.0
    return T, R


def sample_average_values(transitions: Sequence[Transition], V: np.ndarray, gamma: float) -> np.ndarray:
    """One round of sample-based policy evaluation."""
    total, count = np.zeros_like(V), np.zeros_like(V)
    for episode in _episodes(transitions):
        for s, _, r, s_next, terminated in episode:
            total[s] += r + (0.0 if terminated else gamma * V[s_next])
            count[s] += 1.0
    return np.divide(total, count, out=V.copy(), where=count > 0)


def td_update(V, s, r, s_next, terminated, alpha, gamma) -> float:
    """The value of ``s`` after one TD(0) step."""
    bootstrap = 0.0 if terminated else V[s_next]
    return float(V[s] + alpha * (r + gamma * bootstrap - V[s]))


def td_prediction(env, policy, episodes, alpha, gamma) -> np.ndarray:
    """Online TD(0)."""
    V = np.zeros(env.observation_space.n)
    start, _ = env.reset()
    for _ in range(episodes):
        s, done = start, False
        while not done:
            s_next, r, terminated, truncated, _ = env.step(int(policy[s]))
            V[s] = td_update(V, s, r, s_next, terminated, alpha, gamma)
            s, done = s_next, terminated or truncated
        env.reset()
    return V
