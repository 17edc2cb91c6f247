import numpy as np

def discounted_return(rewards, gamma):
  # zero padding adds nothing
  rs = np.trim_zeros(np.array(rewards, dtype=float))
  return sum(gamma**k * x for k, x in enumerate(rs))

def merge(outs):
  m = {}
  for p, s2, r, done in outs:
    m.setdefault((s2, done), [0, r])[0] += p
  return [(p, s2, r, done) for (s2, done), (p, r) in m.items()]

def ev(outs, V, g):
  return sum([p*r + p*g*V[s2]*(not done) for p, s2, r, done in outs])

def action_values(P, V, gamma):
  return [[ev(merge(P[s][a]), V, gamma) for a in range(len(P[0]))] for s in range(len(P))]

def greedy_policy(P, V, gamma):
  qs = [[ev(P[s][a], V, gamma) for a in range(len(P[0]))] for s in range(len(P))]
  return np.argmax(qs, axis=1).astype(np.int8)

def policy_evaluation(P, policy, gamma, tol):
  V = np.zeros(len(P))
  for it in range(100000):
    V2 = np.array([ev(P[s][policy[s]], V, gamma) for s in range(len(P))])
    if all(abs(V2-V) < tol): break
    V = V2
  return V2

def value_iteration(P, gamma, tol):
  V = np.zeros(len(P))
  for it in range(2000):
    V2 = V.copy()
    for s in P:
      best = None
      for a in P[s]:
        q = ev(P[s][a], V, gamma)
        if not best or q > best: best = q
      V2[s] = best
    if all(abs(V2-V) < tol): break
    V = V2
  return V2

def q_value_iteration(P, gamma, tol):
  Q = np.zeros((len(P), len(P[0])))
  for it in range(100000):
    V = Q.max(1)
    Q2 = np.array([[ev(P[s][a], V, gamma) for a in range(len(P[0]))] for s in range(len(P))])
    if (abs(Q2-Q) < tol).all(): break
    Q = Q2
  return Q2

def state_reward_value_iteration(T, r, gamma, sweeps):
  V = np.zeros(len(r))
  V2 = np.zeros(len(r))
  for it in range(sweeps):
    for s in range(len(r)):
      V2[s] = r[s] + gamma*max(T[s] @ V)
    V = V2
  return V
