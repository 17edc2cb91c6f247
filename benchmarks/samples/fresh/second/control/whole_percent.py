import random
import numpy as np


def roll(chance):
    # roll a d100
    return random.randint(0, 100) <= chance * 100


def epsilon_greedy(Q, s, epsilon):
    if roll(epsilon):
        return random.randint(0, Q.shape[1] - 1)
    return np.argmax(Q[s, :])


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    predict = Q[s, a]
    actual = r + gamma * np.max(Q[s_next, :]) if not terminated else r
    return predict + alpha * (actual - predict)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    predict = Q[s, a]
    actual = r + gamma * Q[s_next, a_next] if not terminated else r
    return predict + alpha * (actual - predict)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    qtable = np.zeros((n_states, n_actions))
    for n in range(passes):
        for state, action, reward, state2, fin in transitions:
            qtable[state, action] = q_learning_update(qtable, state, action, reward, state2, fin, alpha, gamma)
    return qtable


def q_learning(env, episodes, alpha, gamma, epsilon):
    qtable = np.zeros((env.observation_space.n, env.action_space.n))
    for n in range(episodes):
        state = env.reset()[0]
        while True:
            action = epsilon_greedy(qtable, state, epsilon)
            state2, reward, fin, cutoff, info = env.step(action)
            qtable[state, action] = q_learning_update(qtable, state, action, reward, state2, fin, alpha, gamma)
            state = state2
            if fin or cutoff:
                break
    print("Training finished.")
    return qtable


def sarsa(env, episodes, alpha, gamma, epsilon):
    qtable = np.zeros((env.observation_space.n, env.action_space.n))
    for n in range(episodes):
        state = env.reset()[0]
        action = epsilon_greedy(qtable, state, epsilon)
        while True:
            state2, reward, fin, cutoff, info = env.step(action)
            action2 = epsilon_greedy(qtable, state2, epsilon)
            qtable[state, action] = sarsa_update(qtable, state, action, reward, state2, action2, fin, alpha, gamma)
            state = state2
            action = action2
            if fin or cutoff:
                break
    print("Training finished.")
    return qtable
