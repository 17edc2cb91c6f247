import numpy as np


class SoftmaxPolicy:
    def __init__(self, theta):
        self.theta = theta

    def probs(self, s):
        z = np.exp(self.theta[s] - np.max(self.theta[s]))
        return z / z.sum()

    def grad_log(self, s, a):
        p = self.probs(s)
        jacobian = np.diag(p) - np.outer(p, p)
        out = np.zeros(self.theta.shape)
        out[s] = jacobian[a] / p[a]
        return out


def dqn_targets(r, q_next, done, discount):
    not_done = np.logical_not(done).reshape(-1, 1)
    y = r.reshape(-1, 1) + discount * not_done * q_next.max(axis=1, keepdims=True)
    return y.flatten()


def dqn_loss(q, a, r, q_next, done, discount):
    chosen = np.take_along_axis(q, a[:, None], axis=1)
    loss = ((dqn_targets(r, q_next, done, discount) - chosen) ** 2).mean()
    print("loss", loss)
    return np.array(loss)


def dqn_gradient(W, x, a, r, x_next, done, discount):
    td = dqn_targets(r, x_next @ W, done, discount) - np.einsum("bd,db->b", x, W[:, a])
    columns = [-2 * td[a == k] @ x[a == k] / len(a) for k in range(W.shape[1])]
    return np.stack(columns, axis=1)


def reinforce_gradient(theta, episode, discount):
    policy = SoftmaxPolicy(theta)
    trace = np.zeros(theta.shape)
    grad = np.zeros(theta.shape)
    for k, (s, a, r) in enumerate(episode):
        trace += policy.grad_log(s, a)
        grad += discount**k * r * trace
    return grad


if __name__ == "__main__":
    print(reinforce_gradient(np.zeros((2, 2)), [(0, 1, 2), (1, 0, 8)], 0.5))
