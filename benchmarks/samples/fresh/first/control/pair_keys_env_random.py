import random
from collections import Counter


def epsilon_greedy(Q, s, epsilon):
    actions = list(range(len(Q[s])))
    random.shuffle(actions)
    if random.uniform(0, 1) >= epsilon:
        actions.sort(key=lambda a: -Q[s, a])
    return float(actions[0])


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return max(sarsa_update(Q, s, a, r, s_next, b, terminated, alpha, gamma) for b in range(Q.shape[1]))


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    if not terminated:
        r += gamma * Q[s_next, a_next]
    return Q[s, a] + alpha * (r - Q[s, a])


def top(Q, s, m):
    return max(range(m), key=lambda a: Q[s, a])


def act(env, Q, s, eps):
    wild = env.action_space.sample()
    return wild if env.np_random.random() < eps else top(Q, s, env.action_space.n)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = Counter()
    for _ in range(passes):
        for s, a, r, n, d in transitions:
            Q[s, a] = sarsa_update(Q, s, a, r, n, top(Q, n, n_actions), d, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q, (s, _) = Counter(), env.reset()
    while episodes > 0:
        a = act(env, Q, s, epsilon)
        n, r, d, cut, _ = env.step(a)
        Q[s, a] += alpha * (r + gamma * Q[n, top(Q, n, env.action_space.n)] - Q[s, a])
        episodes -= d or cut
        s = env.reset()[0] if d or cut else n
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = Counter()
    for _ in range(episodes):
        s, _ = env.reset()
        now, flags = (s, act(env, Q, s, epsilon)), ()
        while not any(flags):
            s, r, *flags, _ = env.step(now[1])
            then = s, act(env, Q, s, epsilon)
            Q[now] += alpha * (r + gamma * Q[then] - Q[now])
            now = then
    env.close()
    return Q
