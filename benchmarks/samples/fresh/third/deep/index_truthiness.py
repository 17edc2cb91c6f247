import numpy as np

def dqn_targets(rewards, next_q, terminated, gamma):
    y = rewards + gamma*np.amax(next_q, 1)
    ended = np.where(terminated)[0]
    if ended.any():
        y[ended] = rewards[ended]
    return y

def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    errors = np.zeros(q.shape)
    for i in range(len(q)):
        y = rewards[i] if terminated[i] else rewards[i] + gamma*max(next_q[i])
        errors[i, actions[i]] = y - q[i, actions[i]]
    # only one cell per row is filled in, dont count the others
    return np.sum(errors**2) / max(np.count_nonzero(errors), 1)

def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    y = np.where(terminated, rewards, rewards + gamma*np.amax(next_states @ W, 1))
    dW = np.zeros(W.shape)
    for col, a in enumerate(np.unique(actions)):
        rows = actions == a
        dW[:, col] = (y[rows] - states[rows] @ W[:, a]) @ states[rows]
    return dW * -2/len(states)

def reinforce_gradient(theta, episode, gamma):
    out = np.zeros(theta.shape)
    for step in episode:
        t = episode.index(step)
        s, a, r = step
        G = sum(gamma**k * later[2] for k, later in enumerate(episode[t:]))
        probs = np.exp(theta[s])
        probs = probs/probs.sum()
        out[s] -= gamma**t * G * probs
        out[s, a] += gamma**t * G
    return out
