#!/usr/bin/env python
# coding: utf-8

# In[1]:

import numpy as np
import gymnasium as gym

np.set_printoptions(precision=3, suppress=True)

# In[2]:

def estimate_model(transitions, n_states, n_actions):
    N = np.zeros([n_states, n_actions, n_states], dtype=int)
    Rsum = np.zeros([n_states, n_actions])
    while len(transitions) > 0:
        s, a, r, sp, done = transitions.pop()
        N[s][a][sp] += 1
        Rsum[s][a] += r
    tot = np.ma.masked_equal(N.sum(2), 0)
    return (N / tot[:, :, None]).filled(0), (Rsum / tot).filled(0)

# In[3]:

def sample_average_values(transitions, V, gamma):
    grid = np.full((len(transitions), len(V)), np.nan)
    for i, (s, a, r, sp, done) in enumerate(transitions):
        grid[i, s] = r + gamma * V[sp] * int(not done)
    for s in range(len(V)):
        if not np.isnan(grid[:, s]).all():
            V[s] = np.nanmean(grid[:, s])
    return V

# In[5]:

def td_update(V, s, r, s_next, terminated, alpha, gamma):
    if terminated == True:
        gamma = 0
    return np.interp(alpha, [0, 1], [V[s], r + gamma * V[s_next]])

# In[9]:

def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n)
    for ep in range(1, episodes + 1):
        path, rewards = [env.reset()[0]], []
        done = False
        while not done:
            sp, r, term, trunc, info = env.step(int(policy[path[-1]]))
            path.append(sp)
            rewards.append(r)
            done = term or trunc
        for s, sp, r in zip(path, path[1:], rewards):
            V[s] = td_update(V, s, r, sp, False, alpha, gamma)
        if ep % 100 == 0:
            print('episode', ep, V)
    env.close()
    return V

# In[10]:

print(td_prediction(gym.make('FrozenLake-v1'), np.ones(16, dtype=int), 5, 0.1, 0.9))
