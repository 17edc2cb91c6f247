import numpy as np

# Q(s,a) = w . phi(s,a) with phi = x (kron) onehot(a), like approximate Q-learning in class


def dqn_targets(rewards, next_q, terminated, gamma):
    def one(r, row, done):
        return r if done else r - gamma * min(-row)
    return np.fromiter(map(one, rewards, next_q, terminated), float)


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    y = dqn_targets(rewards, next_q, terminated, gamma)
    loss = 0
    for k in range(len(y)):
        loss += ((y[k] - q[k][actions[k]]) ** 2 - loss) / (k + 1)
    print("loss =", loss)
    return loss


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    d, m = W.shape
    Phi = np.array([np.kron(x, np.eye(m)[a]) for x, a in zip(states, actions)])
    y = dqn_targets(rewards, np.matmul(next_states, W), terminated, gamma)
    g = 2 * Phi.T @ (Phi @ W.flatten() - y) / len(Phi)
    return g.reshape(d, m)


def reinforce_gradient(theta, episode, gamma):
    n, m = theta.shape
    g = np.zeros(n * m)
    rs = [float(step[2]) for step in episode]
    for t, (s, a, r) in enumerate(episode):
        G = np.polynomial.polynomial.polyval(gamma, rs[t:])
        if G == 0:
            continue
        p = np.exp(theta[s]) / np.sum(np.exp(theta[s]))
        score = -p
        score[a] = np.delete(p, a).sum()
        g[s * m:(s + 1) * m] += gamma ** t * G * score
    return g.reshape(n, m)
