import numpy as np

GEN = np.random.Generator(np.random.PCG64(12345))


def epsilon_greedy(Q: np.ndarray, s: int, epsilon: float) -> int:
    """Every candidate gets a lottery ticket; exploring makes all actions candidates."""
    values = Q[s]
    candidates = (values >= values.max()) | (GEN.random() < epsilon)
    return int(np.argmax(np.where(candidates, GEN.gumbel(size=values.shape), -np.inf)))


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma) -> float:
    targets = {True: r, False: r + gamma * Q[s_next].max()}
    return float(Q[s, a] + alpha * (targets[bool(terminated)] - Q[s, a]))


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma) -> float:
    targets = {True: r, False: r + gamma * Q[s_next, a_next]}
    return float(Q[s, a] + alpha * (targets[bool(terminated)] - Q[s, a]))


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_actions, n_states)).T
    for _ in range(passes):
        before = Q.copy()
        for s, a, r, s_next, terminated in transitions:
            Q[s, a] = q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma)
        if np.array_equal(before, Q):
            break  # another pass would do exactly the same
    return Q


def q_episode(env, Q, alpha, gamma, epsilon) -> float:
    score = 0.0
    s, _ = env.reset()
    while True:
        s_next, r, terminated, truncated, _ = env.step(a := epsilon_greedy(Q, s, epsilon))
        Q[s, a] = q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma)
        score, s = score + r, s_next
        if terminated or truncated:
            return score


def sarsa_episode(env, Q, alpha, gamma, epsilon) -> float:
    score = 0.0
    s, _ = env.reset()
    a = epsilon_greedy(Q, s, epsilon)
    while True:
        s_next, r, terminated, truncated, _ = env.step(a)
        a_next = Q[s_next].argmax() if truncated else epsilon_greedy(Q, s_next, epsilon)
        Q[s, a] = sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma)
        score, s, a = score + r, s_next, a_next
        if terminated or truncated:
            return score


def trainer(play):
    def train(env, episodes, alpha, gamma, epsilon):
        Q = np.zeros((int(env.observation_space.n), int(env.action_space.n)))
        scores = [play(env, Q, alpha, gamma, epsilon) for _ in range(episodes)]
        print(play.__name__, "last scores:", scores[-3:])
        return Q

    return train


q_learning = trainer(q_episode)
sarsa = trainer(sarsa_episode)
