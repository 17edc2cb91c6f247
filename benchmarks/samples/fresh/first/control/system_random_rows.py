import secrets
from collections import defaultdict
R = secrets.SystemRandom()


def epsilon_greedy(Q, s, epsilon):
    m = len(Q[s])
    best = max(range(m), key=lambda a: (Q[s][a], a))
    others = [a for a in range(m) if a != best]
    return R.choice(others) if R.random() < epsilon * (m - 1) / m else best


def mix(old, r, future, end, alpha, gamma):
    return (1 - alpha) * old + alpha * (r if end else r + gamma * future)


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return mix(Q[s][a], r, max(Q[s_next]), terminated, alpha, gamma)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return mix(Q[s][a], r, Q[s_next][a_next], terminated, alpha, gamma)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    if not passes:
        return defaultdict(lambda: [0] * n_actions)
    Q = offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes - 1)
    for s, a, *rest in transitions:
        Q[s][a] = q_learning_update(Q, s, a, *rest, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = defaultdict(lambda: [0] * env.action_space.n)
    for _ in range(episodes):
        s, d, c = env.reset()[0], False, False
        while not (d or c):
            t, r, d, c, _ = env.step(a := epsilon_greedy(Q, s, epsilon))
            Q[s][a], s = q_learning_update(Q, s, a, r, t, d, alpha, gamma), t
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = defaultdict(lambda: [0] * env.action_space.n)
    for _ in range(episodes):
        s, d, c = env.reset()[0], False, False
        a = epsilon_greedy(Q, s, epsilon)
        while not (d or c):
            t, r, d, c, _ = env.step(a)
            b = None if d else epsilon_greedy(Q, t, epsilon)
            Q[s][a] = mix(Q[s][a], r, 0 if d else Q[t][b], d, alpha, gamma)
            s, a = t, b
    return dict(Q)
