import numpy as np
np.random.seed(7)


def draw_policy(Q, epsilon):
    n, m = Q.shape
    return np.where(np.random.binomial(1, epsilon, n), np.random.randint(0, m, n), Q.argmax(1))


def epsilon_greedy(Q, s, epsilon):
    return draw_policy(Q, epsilon)[s]


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return (Q + alpha * (r + gamma * Q.max(1)[s_next] * (terminated == 0) - Q)).item(s, a)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return (Q + alpha * (r + gamma * Q[s_next, a_next] * (terminated == 0) - Q)).item(s, a)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.full((n_states, n_actions), 0.0)
    for p in range(passes):
        before = Q.copy()
        for s, a, r, t, d in transitions:
            Q[s, a] = q_learning_update(Q, s, a, r, t, d, alpha, gamma)
        if np.array_equal(Q, before):
            break
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros([env.observation_space.n, env.action_space.n])
    for e in range(1, episodes + 1):
        s, _ = env.reset()
        for step in range(10**9):
            a = epsilon_greedy(Q, s, epsilon)
            t, r, d, c, _ = env.step(a)
            Q[s, a], s = q_learning_update(Q, s, a, r, t, d, alpha, gamma), t
            if d or c:
                print(f"episode {e}: {step + 1} steps")
                break
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = np.zeros([env.observation_space.n, env.action_space.n])
    for e in range(episodes):
        s, last, d, c = env.reset()[0], None, False, False
        while True:
            a = epsilon_greedy(Q, s, epsilon)
            if last:
                Q[last[:2]] = sarsa_update(Q, *last, s, a, d, alpha, gamma)
            if d or c:
                break
            t, r, d, c, _ = env.step(a)
            last, s = (s, a, r), t
    return Q
