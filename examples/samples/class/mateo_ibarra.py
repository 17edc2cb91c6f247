# Homework 3: control

import numpy as np


def epsilon_greedy(Q, s, epsilon):
  if np.random.rand() < epsilon:
    return np.random.randint(Q.shape[1])
  return np.argmax(Q[s])


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
  target = r if terminated else r+gamma*np.max(Q[s_next])
  return Q[s, a] + alpha * (target - Q[s, a])


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
  target = r if terminated else r+gamma*Q[s_next, a_next]
  return Q[s, a] + alpha * (target - Q[s, a])


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
  Q = np.zeros((n_states, n_actions))
  for _ in range(passes):
    for s, a, r, s_next, terminated in transitions:
      Q[s, a] = q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma)
  return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
  Q = np.zeros((env.observation_space.n, env.action_space.n))
  for _ in range(episodes):
    s, _ = env.reset()
    done = False  # start of an episode
    while not done:
      a = epsilon_greedy(Q, s, epsilon)
      s_next, r, terminated, truncated, _ = env.step(a)
      done = terminated or truncated
      Q[s, a] = q_learning_update(Q, s, a, r, s_next, done, alpha, gamma)
      s = s_next
  return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
  Q = np.zeros((env.observation_space.n, env.action_space.n))
  for _ in range(episodes):
    s, _ = env.reset()
    a = epsilon_greedy(Q, s, epsilon)
    done = False  # start of an episode
    while not done:
      s_next, r, terminated, truncated, _ = env.step(a)
      done = terminated or truncated
      a_next = epsilon_greedy(Q, s_next, epsilon)
      Q[s, a] = sarsa_update(Q, s, a, r, s_next, a_next, done, alpha, gamma)
      s, a = s_next, a_next
  return Q
