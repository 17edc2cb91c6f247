import numpy as np

def estimate_model(transitions, n_states, n_actions):
    cnt = np.zeros((n_states, n_actions))
    T = np.zeros((n_states, n_actions, n_states))
    R = np.zeros((n_states, n_actions))
    for x in transitions:
        s, a, r, ns, term = x
        cnt[s, a] += 1
        R[s, a] += r
        if term:
            continue  # episode over
        T[s, a, ns] += 1
    cnt[cnt == 0] = 1
    return T / cnt.reshape(n_states, n_actions, 1), R / cnt

def sample_average_values(transitions, V, gamma):
    V_new = V[:]
    for i in range(V.shape[0]):
        tot = 0
        c = 0
        for x in transitions:
            s, a, r, ns, term = x
            if s != i: continue
            tot += r if term else r + gamma*V[ns]
            c += 1
        if c > 0: V_new[i] = tot/c
    return V_new

def td_update(V, s, r, s_next, terminated, alpha, gamma):
    if terminated: gamma = 0
    return V[s] + alpha*(r + gamma*V[s_next] - V[s])

def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n)
    for i in range(episodes):
        s = env.reset()[0]
        while True:
            ns, r, term, trunc, info = env.step(policy[s])
            # print(s, r, ns)
            V[s] = td_update(V, s, r, ns, term, alpha, gamma)
            s = ns
            if term or trunc: break
    return V
