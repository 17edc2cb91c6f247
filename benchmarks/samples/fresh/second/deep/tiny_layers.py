import numpy as np


class Linear:
    def __init__(self, weight):
        self.weight = weight

    def forward(self, x):
        self.x = x
        return x @ self.weight

    def backward(self, upstream):
        return self.x.T @ upstream


class Gather:
    def __init__(self, index):
        self.index = index

    def forward(self, x):
        self.mask = self.index[:, None] == np.arange(x.shape[1])
        return x[self.mask]

    def backward(self, upstream):
        return self.mask * upstream[:, None]


class MSE:
    def __init__(self, label):
        self.label = label

    def forward(self, x):
        self.diff = x - self.label
        return self.diff @ self.diff / self.diff.size

    def backward(self, upstream):
        return upstream * 2 * self.diff / self.diff.size


def run(layers, x):
    for layer in layers:
        x = layer.forward(x)
    return x


def dqn_targets(rewards, next_q, terminated, gamma):
    return np.select([terminated], [rewards], rewards + gamma * np.max(next_q, -1))


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    return run([Gather(actions), MSE(dqn_targets(rewards, next_q, terminated, gamma))], q).item()


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    y = dqn_targets(rewards, Linear(W).forward(next_states), terminated, gamma)
    net = [Linear(W), Gather(actions), MSE(y)]
    print(f"loss {run(net, states):.4f}")
    signal = 1.0
    for layer in reversed(net):
        signal = layer.backward(signal)
    return signal


def reinforce_gradient(theta, episode, gamma):
    table, pick = Linear(theta), Gather(np.array([step[1] for step in episode]))
    logits = table.forward(np.eye(len(theta))[[step[0] for step in episode]])
    probs = np.exp(logits) / np.exp(logits).sum(1)[:, None]
    pick.forward(probs)
    paid = np.array([step[2] * gamma ** t for t, step in enumerate(episode)])
    weights = np.triu(np.ones((len(paid), len(paid)))) @ paid
    return table.backward(pick.backward(weights) - probs * weights[:, None])
