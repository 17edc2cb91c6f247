import numpy


def estimate_model(transitions, n_states, n_actions):
    n_states = 1 + max(max(t[0], t[3]) for t in transitions)
    n_actions = 1 + max(t[1] for t in transitions)
    T = numpy.zeros((n_states, n_actions, n_states))
    R = numpy.zeros((n_states, n_actions))
    N = numpy.zeros((n_states, n_actions))
    for t in transitions:
        pair = t[0], t[1]
        N[pair] += 1
        T[pair] *= 1 - 1 / N[pair]
        T[pair][t[3]] += 1 / N[pair]
        R[pair] += (t[2] - R[pair]) / N[pair]
    return T, R


def sample_average_values(transitions, V, gamma):
    future = V.copy()
    for t in transitions:
        if t[4]:
            future[t[3]] = 0
    buckets = dict()
    for t in transitions:
        buckets[t[0]] = buckets.get(t[0], []) + [t[2] + gamma * future[t[3]]]
    for key in buckets.keys():
        V[key] = numpy.mean(buckets[key])
    return V


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    if terminated:
        s_next = None
    future = V[s_next] if s_next else 0
    return V[s] + alpha * (r + gamma * future - V[s])


def td_prediction(env, policy, episodes, alpha, gamma, V={}):
    for i in range(episodes):
        obs, info = env.reset()
        while True:
            new_obs, r, terminated, truncated, info = env.step(policy[obs])
            future = 0 if terminated else V.get(new_obs, 0)
            V[obs] = V.get(obs, 0) + alpha * (r + gamma * future - V.get(obs, 0))
            obs = new_obs
            if terminated or truncated:
                break
    return [V.get(s, 0) for s in range(env.observation_space.n)]
