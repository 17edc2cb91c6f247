import random
import time
import pickle
from collections import defaultdict

def epsilon_greedy(Q, s, epsilon):
    actions = list(range(len(Q[s])))
    if random.random() < epsilon:
        return random.choice(actions)
    return max(actions, key=lambda a: Q[s][a])

def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    if terminated:
        return (1 - alpha) * Q[s][a] + alpha * r
    return (1 - alpha) * Q[s][a] + alpha * (r + gamma * max(Q[s_next]))

def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    if terminated:
        return (1 - alpha) * Q[s][a] + alpha * r
    return (1 - alpha) * Q[s][a] + alpha * (r + gamma * Q[s_next][a_next])

def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    table = {}
    for (s, a, r, s2, end) in transitions * passes:
        best = 0 if end else max(table.get((s2, b), 0) for b in range(n_actions))
        table[(s, a)] = (1 - alpha) * table.get((s, a), 0) + alpha * (r + gamma * best)
    return table

# my table is a dict so it needs its own version
def pick(env, table, obs, epsilon):
    if random.uniform(0, 1) < epsilon:
        return env.action_space.sample()
    values = [table[(obs, i)] for i in range(env.action_space.n)]
    return values.index(max(values))

def q_learning(env, episodes, alpha, gamma, epsilon):
    table = defaultdict(float)
    for i in range(episodes):
        obs = env.reset()[0]
        terminated = truncated = False
        while not (terminated or truncated):
            action = pick(env, table, obs, epsilon)
            new_obs, reward, terminated, truncated, info = env.step(action)
            best = max(table[(new_obs, b)] for b in range(env.action_space.n))
            table[(obs, action)] = (1 - alpha) * table[(obs, action)] + alpha * (reward + gamma * best)
            obs = new_obs
    return table

def sarsa(env, episodes, alpha, gamma, epsilon):
    table = defaultdict(float)
    for i in range(episodes):
        obs = env.reset()[0]
        action = pick(env, table, obs, epsilon)
        terminated = truncated = False
        while not (terminated or truncated):
            new_obs, reward, terminated, truncated, info = env.step(action)
            new_action = pick(env, table, new_obs, epsilon)
            sample = reward + gamma * max(table[(new_obs, b)] for b in range(env.action_space.n))
            table[(obs, action)] = (1 - alpha) * table[(obs, action)] + alpha * sample
            obs = new_obs
            action = new_action
    return table
