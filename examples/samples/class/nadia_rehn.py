from random import random, randrange


def makeTable(rows, cols):
    return [[0 for j in range(cols)] for i in range(rows)]


def epsilon_greedy(Q, s, epsilon):
    if random() > epsilon:
        bestAction = None
        bestValue = float("-inf")
        for a in range(len(Q[s])):
            if Q[s][a] >= bestValue:
                bestValue = Q[s][a]
                bestAction = a
        return bestAction
    else:
        return randrange(len(Q[s]))


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    maxNext = Q[s_next][0]
    for value in Q[s_next]:
        if value > maxNext:
            maxNext = value
    if terminated == True:
        maxNext = 0
    return Q[s][a] + alpha * (r + gamma * maxNext - Q[s][a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    nextValue = Q[s_next][a_next]
    if terminated == True:
        nextValue = 0
    return Q[s][a] + alpha * (r + gamma * nextValue - Q[s][a])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = makeTable(n_states, n_actions)
    for p in range(passes):
        for i in range(len(transitions)):
            t = transitions[i]
            Q[t[0]][t[1]] = q_learning_update(Q, t[0], t[1], t[2], t[3], t[4], alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    Q = makeTable(env.observation_space.n, env.action_space.n)
    count = 0
    while count < episodes:
        cur, info = env.reset()
        while True:
            move = epsilon_greedy(Q, cur, epsilon)
            result = env.step(move)
            Q[cur][move] = q_learning_update(Q, cur, move, result[1], result[0], result[2], alpha, gamma)
            cur = result[0]
            if result[2] or result[3]:
                break
        count += 1
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    Q = makeTable(env.observation_space.n, env.action_space.n)
    count = 0
    while count < episodes:
        cur, info = env.reset()
        move = epsilon_greedy(Q, cur, epsilon)
        while True:
            nxt, reward, isOver, timeUp, info = env.step(move)
            nextMove = epsilon_greedy(Q, nxt, epsilon)
            Q[cur][move] = sarsa_update(Q, cur, move, reward, nxt, nextMove, isOver, alpha, gamma)
            cur = nxt
            move = nextMove
            if isOver or timeUp:
                break
        count += 1
    return Q
