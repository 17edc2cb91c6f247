import random


def epsilon_greedy(Q, s, epsilon):
    row = list(Q[s])
    weights = [epsilon / len(row)] * len(row)
    weights[row.index(max(row))] += 1 - epsilon
    return random.choices(range(len(row)), weights)[0]


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return Q[s][a] + alpha * ([r + gamma * max(Q[s_next]), r][bool(terminated)] - Q[s][a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return Q[s][a] + alpha * ([r + gamma * Q[s_next][a_next], r][bool(terminated)] - Q[s][a])


def learn(Q, stream, rule, *rates):
    for x in stream:
        Q[x[0]][x[1]] = rule(Q, *x, *rates)
    return Q


def blank(n, m):
    return [[0.0] * m for _ in range(n)]


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    return learn(blank(n_states, n_actions), passes * transitions, q_learning_update, alpha, gamma)


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = blank(env.observation_space.n, env.action_space.n)
    def play():
        s, d, c = env.reset()[0], 0, 0
        while not d and not c:
            a = epsilon_greedy(Q, s, epsilon)
            n, r, d, c, _ = env.step(a)
            yield s, a, r, n, d
            s = n
    return learn(Q, (x for _ in range(episodes) for x in play()), q_learning_update, alpha, gamma)


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = blank(env.observation_space.n, env.action_space.n)
    def play():
        s, d, c = env.reset()[0], 0, 0
        a = epsilon_greedy(Q, s, epsilon)
        while not d and not c:
            n, r, d, c, _ = env.step(a)
            b = epsilon_greedy(Q, n, epsilon)
            yield s, a, r, n, b, d
            s, a = n, b
    return learn(Q, (x for _ in range(episodes) for x in play()), sarsa_update, alpha, gamma)
