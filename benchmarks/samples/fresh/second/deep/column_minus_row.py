import numpy as np

def dqn_targets(rewards, next_q, terminated, gamma):
    best = next_q.max(1)
    best[terminated] = 0
    return rewards + gamma*best

def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    y = dqn_targets(rewards, next_q, terminated, gamma)
    # same as q.gather(1, actions.unsqueeze(1)) in the pytorch tutorial
    q_sa = np.take_along_axis(q, np.expand_dims(actions, 1), 1)
    return ((y - q_sa)**2).mean()

def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    y = dqn_targets(rewards, next_states@W, terminated, gamma)
    g = 0*W
    for i, a in enumerate(actions):
        g[:, a] += -2*(y[i] - states[i]@W[:, a])*states[i]
    return g/len(y)

def reinforce_gradient(theta, episode, gamma):
    g = 0*theta
    T = len(episode)
    for t in range(T):
        s, a, _ = episode[t]
        Gt = sum(gamma**(k-t)*episode[k][2] for k in range(t, T))
        pi = np.exp(theta[s])/sum(np.exp(theta[s]))
        for b in range(len(pi)):
            g[s, b] += gamma**t*Gt*(1-pi[b] if b == a else -pi[b])
    return g
