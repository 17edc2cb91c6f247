import numpy as np


class Config:
    MIN_EPSILON = 0.05
    CONVERGED = 1e-4
    MINUS_INFINITY = -1e9


def epsilon_greedy(Q, s, epsilon):
    """Build the distribution over actions and sample from it."""
    values = Q[s]
    chances = np.ones(len(values)) * epsilon / len(values)
    chances[values == values.max()] += 1 - epsilon
    chances /= chances.sum()
    return np.random.choice(len(values), p=chances)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    """Off-policy update."""
    best_next = Config.MINUS_INFINITY
    for value in Q[s_next]:
        if value > best_next:
            best_next = value
    td_target = r if terminated else r + gamma * best_next
    return Q[s, a] + alpha * (td_target - Q[s, a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    """On-policy update."""
    td_target = r if terminated else r + gamma * Q[s_next, a_next]
    return Q[s, a] + alpha * (td_target - Q[s, a])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    """Replay the log."""
    q_table = np.zeros((n_states, n_actions))
    for _ in range(passes):
        snapshot = q_table.copy()
        for state, action, reward, next_state, _ in transitions:
            td_target = reward + gamma * np.max(q_table[next_state])
            q_table[state, action] += alpha * (td_target - q_table[state, action])
        if np.max(np.abs(q_table - snapshot)) < Config.CONVERGED:
            break
    return q_table


def select_action(env, q_table, state, epsilon):
    """Quicker than building the distribution."""
    if np.random.uniform(0, 1) < epsilon:
        return env.action_space.sample()
    return np.argmax(q_table[state])


def q_learning(env, episodes, alpha, gamma, epsilon):
    """Train with Q-learning."""
    q_table = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        state, _ = env.reset()
        terminated, truncated = False, False
        while not (terminated or truncated):
            action = select_action(env, q_table, state, epsilon)
            next_state, reward, terminated, truncated, _ = env.step(action)
            td_target = reward + gamma * np.max(q_table[next_state])
            q_table[state, action] += alpha * (td_target - q_table[state, action])
            state = next_state
        epsilon = max(Config.MIN_EPSILON, epsilon)
    return q_table


def sarsa(env, episodes, alpha, gamma, epsilon):
    """Train with SARSA."""
    q_table = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(episodes):
        state, _ = env.reset()
        action = select_action(env, q_table, state, epsilon)
        terminated, truncated = False, False
        while not (terminated or truncated):
            next_state, reward, terminated, truncated, _ = env.step(action)
            next_action = select_action(env, q_table, next_state, epsilon)
            q_table[state, action] = sarsa_update(
                q_table, state, action, reward, next_state, next_action, terminated, alpha, gamma
            )
            state, action = next_state, next_action
    return q_table
