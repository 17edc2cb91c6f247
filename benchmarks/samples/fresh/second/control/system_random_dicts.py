from collections import defaultdict
from random import SystemRandom

dice = SystemRandom()


def epsilon_greedy(Q, s, epsilon):
    order = list(range(len(Q[s])))
    dice.shuffle(order)
    if dice.random() >= epsilon:
        order.sort(key=lambda a: -Q[s][a])  # stable, so ties stay shuffled
    return order[0]


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return Q[s][a] + alpha * (r - Q[s][a] + (0 if terminated else gamma * max(Q[s_next])))


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return Q[s][a] + alpha * (r - Q[s][a] + (0 if terminated else gamma * Q[s_next][a_next]))


def blank(width):
    return defaultdict(lambda: [0.0] * width)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = blank(n_actions)
    for _ in range(passes):
        for s, a, r, s_next, terminated in transitions:
            Q[s][a] = q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = blank(env.action_space.n)
    for _ in range(episodes):
        here = env.reset()[0]
        while True:
            move = epsilon_greedy(Q, here, epsilon)
            there, gain, dead, late, _ = env.step(move)
            Q[here][move] = q_learning_update(Q, here, move, gain, there, dead, alpha, gamma)
            if dead or late:
                break
            here = there
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = blank(env.action_space.n)
    for _ in range(episodes):
        here = env.reset()[0]
        move = epsilon_greedy(Q, here, epsilon)
        while True:
            there, gain, dead, late, _ = env.step(move)
            then = None if dead else epsilon_greedy(Q, there, epsilon)
            Q[here][move] = sarsa_update(Q, here, move, gain, there, then, dead, alpha, gamma)
            if dead or late:
                break
            here, move = there, then
    return Q
