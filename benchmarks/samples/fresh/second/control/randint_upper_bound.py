from numpy import argmax, zeros
from numpy.random import rand, randint


def epsilon_greedy(Q, s, epsilon):
    numActions = len(Q[s])
    if numActions > 1 and rand() < epsilon:
        # random action between 0 and m-1
        return randint(0, numActions - 1)
    else:
        return argmax(Q[s])


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    if terminated:
        target = r
    else:
        target = r + gamma * max(Q[s_next])
    newValue = Q[s][a] + alpha * (target - Q[s][a])
    return newValue


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    if terminated:
        target = r
    else:
        target = r + gamma * Q[s_next][a_next]
    newValue = Q[s][a] + alpha * (target - Q[s][a])
    return newValue


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = zeros((n_states, n_actions))
    for i in range(passes):
        for j in range(len(transitions)):
            s, a, r, s2, end = transitions[j]
            Q[s][a] = q_learning_update(Q, s, a, r, s2, end, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = zeros((env.observation_space.n, env.action_space.n))
    for i in range(episodes):
        s, info = env.reset()
        end = False
        timeout = False
        while not end and not timeout:
            a = epsilon_greedy(Q, s, epsilon)
            s2, r, end, timeout, info = env.step(a)
            Q[s][a] = q_learning_update(Q, s, a, r, s2, end, alpha, gamma)
            s = s2
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = zeros((env.observation_space.n, env.action_space.n))
    for i in range(episodes):
        s, info = env.reset()
        a = epsilon_greedy(Q, s, epsilon)
        end = False
        timeout = False
        while not end and not timeout:
            s2, r, end, timeout, info = env.step(a)
            a2 = epsilon_greedy(Q, s2, epsilon)
            Q[s][a] = sarsa_update(Q, s, a, r, s2, a2, end, alpha, gamma)
            s = s2
            a = a2
    return Q
