from random import choice, random


def epsilon_greedy(Q, s, epsilon):
    explore = random() < epsilon
    return choice([a for a, v in enumerate(Q[s]) if explore or v == max(Q[s])])


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    if not terminated:
        r = r + gamma * max(Q[s_next])
    return Q[s][a] + alpha * (r - Q[s][a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    if terminated or not a_next:
        return Q[s][a] + alpha * (r - Q[s][a])
    return Q[s][a] + alpha * (r + gamma * Q[s_next][a_next] - Q[s][a])


def table(n, m):
    return {s: [0] * m for s in range(n)}


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = table(n_states, n_actions)
    for k in range(passes):
        for s, a, r, z, fin in transitions:
            Q[s][a] = q_learning_update(Q, s, a, r, z, fin, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = table(env.observation_space.n, env.action_space.n)
    for k in range(episodes):
        z, fin, late = env.reset()[0], False, False
        while not fin and not late:
            s, a = z, epsilon_greedy(Q, z, epsilon)
            z, r, fin, late, _ = env.step(a)
            Q[s][a] = q_learning_update(Q, s, a, r, z, fin, alpha, gamma)
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = table(env.observation_space.n, env.action_space.n)
    for k in range(episodes):
        z, fin, late = env.reset()[0], False, False
        b = epsilon_greedy(Q, z, epsilon)
        while not fin and not late:
            s, a = z, b
            z, r, fin, late, _ = env.step(a)
            b = None if fin else epsilon_greedy(Q, z, epsilon)
            Q[s][a] = sarsa_update(Q, s, a, r, z, b, fin, alpha, gamma)
    return Q
