from random import randint, random, choice


def epsilon_greedy(Q, s, epsilon):
    actions = list(range(len(Q[s])))
    if randint(1, 100) <= epsilon * 100:
        return choice(actions)
    return choice([a for a in actions if Q[s][a] == max(Q[s])])


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    sample = r if terminated else r + gamma * max(Q[s_next])
    return (1 - alpha) * Q[s][a] + alpha * sample


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    sample = r if terminated else r + gamma * Q[s_next][a_next]
    return (1 - alpha) * Q[s][a] + alpha * sample


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = {s: {} for s in range(n_states)}
    for p in range(passes):
        for s, a, r, s2, end in transitions:
            sample = r if end else r + gamma * max(Q[s2].values(), default=0)
            Q[s][a] = (1 - alpha) * Q[s].get(a, 0) + alpha * sample
    return Q


def explore(row, epsilon):
    if random() < epsilon:
        return randint(0, len(row) - 1)
    return row.index(max(row))


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = [[0] * env.action_space.n for s in range(env.observation_space.n)]
    V = [0] * len(Q)  # V[s] = max Q[s], saves recomputing it
    for e in range(episodes):
        s = env.reset()[0]
        end = cut = False
        while not end and not cut:
            a = explore(Q[s], epsilon)
            s2, r, end, cut, info = env.step(a)
            Q[s][a] = (1 - alpha) * Q[s][a] + alpha * (r + gamma * V[s2])
            V[s] = max(V[s], Q[s][a])
            s = s2
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = [[0] * env.action_space.n for s in range(env.observation_space.n)]
    a = None
    for e in range(episodes):
        s = env.reset()[0]
        if a is None:
            a = explore(Q[s], epsilon)
        end = cut = False
        while not end and not cut:
            s2, r, end, cut, info = env.step(a)
            a2 = explore(Q[s2], epsilon)
            Q[s][a] = sarsa_update(Q, s, a, r, s2, a2, end, alpha, gamma)
            s, a = s2, a2
    return Q
