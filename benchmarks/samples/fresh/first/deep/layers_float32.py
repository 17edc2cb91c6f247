import numpy as np


def f32(x):
    return np.asarray(x, dtype=np.float32)


class Linear:
    def __init__(self, W):
        self.W = f32(W)
    def forward(self, x):
        self.x = f32(x)
        return self.x @ self.W
    def backward(self, up):
        return self.x.T @ up


def dqn_targets(rewards, next_q, terminated, gamma):
    return f32(rewards) + f32(gamma) * f32(next_q).max(-1) * (1 - f32(terminated))


def residual(q, actions, *rest):
    wanted = f32(q).copy()
    wanted[np.arange(len(q)), actions] = dqn_targets(*rest)
    return f32(q) - wanted


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    return np.square(residual(q, actions, rewards, next_q, terminated, gamma)).sum(1).mean()


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    net = Linear(W)
    nq = net.forward(next_states)
    return net.backward(2 * residual(net.forward(states), actions, rewards, nq, terminated, gamma) / len(states))


def reinforce_gradient(theta, episode, gamma):
    e = np.exp(f32(theta) - f32(theta).max(1, keepdims=True))
    pi, C, G = e / e.sum(1, keepdims=True), np.zeros_like(e), f32(0)
    for t, (s, a, r) in reversed(list(enumerate(episode))):
        G = f32(r) + f32(gamma) * G
        C[s, a] += f32(gamma) ** t * G
    return C - C.sum(1, keepdims=True) * pi
