import random
import numpy

def epsilon_greedy(Q, s, epsilon):
  m = len(Q[s])
  greedy = max(range(m), key=lambda i: Q[s][i])
  # the greedy action gets 1 - eps + eps/m, the others share the rest
  if random.random() < 1 - epsilon + epsilon/m:
    return greedy
  others = [i for i in range(m) if i != greedy]
  return random.choice(others)

def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
  v = 0 if terminated else max(Q[s_next][i] for i in range(len(Q[s_next])))
  return Q[s][a]*(1-alpha) + alpha*(r + gamma*v)

def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
  v = 0 if terminated else Q[s_next][a_next]
  return Q[s][a]*(1-alpha) + alpha*(r + gamma*v)

def init_q(n, m):
  return {s: {a: 0.0 for a in range(m)} for s in range(n)}

def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
  q = init_q(n_states, n_actions)
  while passes > 0:
    for s, a, r, sp, t in transitions:
      q[s][a] = q_learning_update(q, s, a, r, sp, t, alpha, gamma)
    passes -= 1
  return q

def q_learning(env, episodes, alpha, gamma, epsilon):
  q = init_q(env.observation_space.n, env.action_space.n)
  for ep in range(episodes):
    s, _ = env.reset()
    t = False
    while not t:
      a = epsilon_greedy(q, s, epsilon)
      sp, r, t, _, _ = env.step(a)
      q[s][a] = q_learning_update(q, s, a, r, sp, t, alpha, gamma)
      s = sp
  return q

def sarsa(env, episodes, alpha, gamma, epsilon):
  q = init_q(env.observation_space.n, env.action_space.n)
  for ep in range(episodes):
    s, _ = env.reset()
    a = epsilon_greedy(q, s, epsilon)
    t = False
    while not t:
      sp, r, t, _, _ = env.step(a)
      ap = epsilon_greedy(q, sp, epsilon)
      q[s][a] = sarsa_update(q, s, a, r, sp, ap, t, alpha, gamma)
      s = sp; a = ap
  return q
