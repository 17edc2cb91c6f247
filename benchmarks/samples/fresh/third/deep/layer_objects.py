"""A tiny forward/backward framework, in the style of the backpropagation lecture."""
import numpy as np


class Linear:
    def __init__(self, W):
        self.W = W

    def forward(self, x):
        self.x = x
        return x @ self.W

    def backward(self, upstream):
        return self.x.T @ upstream


class Gather:
    def __init__(self, columns):
        self.columns = np.asarray(columns).reshape(-1, 1)

    def forward(self, x):
        self.shape = x.shape
        return np.take_along_axis(x, self.columns, axis=1).reshape(-1)

    def backward(self, upstream):
        out = np.zeros(self.shape)
        np.put_along_axis(out, self.columns, upstream.reshape(-1, 1), axis=1)
        return out


class SquaredError:
    def __init__(self, labels):
        self.labels = labels

    def forward(self, x):
        self.gap = x - self.labels
        return np.square(self.gap).mean()

    def backward(self, upstream):
        return upstream * 2 * self.gap / len(self.gap)


def forward(layers, x):
    for layer in layers:
        x = layer.forward(x)
    return x


def dqn_targets(rewards, next_q, terminated, gamma):
    best = Gather(next_q.argmax(axis=1)).forward(next_q)
    return np.select([terminated], [rewards], default=rewards + gamma * best)


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    return forward([Gather(actions), SquaredError(dqn_targets(rewards, next_q, terminated, gamma))], q).item()


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    y = dqn_targets(rewards, Linear(W).forward(next_states), terminated, gamma)
    layers = [Linear(W), Gather(actions), SquaredError(y)]
    forward(layers, states)
    grad = 1.0
    for layer in reversed(layers):
        grad = layer.backward(grad)
    return grad


def reinforce_gradient(theta, episode, gamma):
    states, actions, rewards = zip(*episode)
    table, taken = Linear(theta), Gather(actions)
    logits = table.forward(np.eye(len(theta))[list(states)])
    probs = np.exp(logits - logits.max(axis=1, keepdims=True))
    probs /= probs.sum(axis=1, keepdims=True)
    taken.forward(probs)
    weights = np.triu(np.ones((len(episode),) * 2)) @ [gamma**k * r for k, r in enumerate(rewards)]
    return table.backward(taken.backward(weights) - probs * weights[:, None])
