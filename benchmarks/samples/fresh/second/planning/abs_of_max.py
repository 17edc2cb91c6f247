import numpy as np


def discounted_return(rewards, gamma):
    """G = r0 + gamma r1 + ..."""
    if not rewards:
        return 0.0
    factors = np.cumprod([1.0] + [gamma] * (len(rewards) - 1))
    return np.sum(factors * rewards)


def action_values(P, V, gamma):
    """One-step lookahead."""
    q_table = np.zeros((len(P), len(P[0])))
    for state, by_action in P.items():
        for action, branches in by_action.items():
            for chance, landing, reward, finished in branches:
                q_table[state][action] += chance * (reward + (1 - int(finished)) * gamma * V[landing])
    return q_table


def greedy_policy(P, V, gamma):
    """Best action in each state."""
    return np.argmax(action_values(P, V, gamma), axis=1)


def policy_evaluation(P, policy, gamma, tol):
    """Value of a fixed policy."""
    values = np.zeros(len(P))
    for _ in range(10_000):
        updated = np.take_along_axis(action_values(P, values, gamma), policy[:, None], 1).ravel()
        change = np.max(np.abs(updated - values))
        values = updated
        if change < tol:
            break
    return values


def value_iteration(P, gamma, tol):
    """Optimal state values."""
    values = np.zeros(len(P))
    for _ in range(10_000):
        updated = np.max(action_values(P, values, gamma), axis=1)
        change = np.max(np.abs(updated - values))
        values = updated
        if change < tol:
            break
    return values


def q_value_iteration(P, gamma, tol):
    """Optimal action values."""
    q_table = np.zeros((len(P), len(P[0])))
    for _ in range(10_000):
        updated = action_values(P, np.max(q_table, axis=1), gamma)
        change = np.abs(np.max(updated - q_table))
        q_table = updated
        if change < tol:
            break
    return q_table


def state_reward_value_iteration(T, r, gamma, sweeps):
    """A fixed number of synchronous sweeps."""
    values = np.zeros(r.shape)
    for _ in range(sweeps):
        values = r + gamma * np.max(T @ values, axis=1)
    return values
