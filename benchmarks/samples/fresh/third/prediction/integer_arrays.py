import numpy as np

def estimate_model(transitions, nS, nA):
    D = np.array(transitions).astype(int)   # need ints for indexing
    T, R = np.zeros((nS,nA,nS)), np.zeros((nS,nA))
    for s, a in np.unique(D[:,:2], axis=0):
        rows = D[(D[:,0]==s) & (D[:,1]==a)]
        T[s,a] = np.bincount(rows[:,3], minlength=nS) / len(rows)
        R[s,a] = rows[:,2].mean()
    return T, R

def sample_average_values(transitions, V, g):
    S, _, Y, S2, done = [np.array(c) for c in zip(*transitions)]
    Y[~done] = Y[~done] + g*V[S2[~done]]
    return np.array([Y[S==s].mean() if s in S else V[s] for s in range(V.size)])

def td_update(V, s, r, s2, done, lr, g):
    return (1-lr)*V[s] + lr*(r + g*V[s2]*(1-done))

def td_prediction(env, pi, n_ep, lr, g):
    V = np.zeros(env.observation_space.n)
    for _ in range(n_ep):
        s, stop = env.reset()[0], False
        while not stop:
            s2, r, done, trunc, _ = env.step(pi[s])
            V[s] = td_update(V, s, r, s2, done, lr, g)
            s, stop = s2, done or trunc
        V[s] = 0   # final state is worth nothing
    return V
