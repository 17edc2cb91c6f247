import numpy as np

F = np.float32


def dqn_targets(rewards, next_q, terminated, gamma):
    return (rewards + np.where(terminated, 0, gamma * next_q.max(1))).astype(F)


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    hot = np.eye(q.shape[1], dtype=F)[actions]
    e = np.einsum("bm,bm->b", q.astype(F), hot) - dqn_targets(rewards, next_q, terminated, gamma)
    return np.einsum("b,b", e, e) / F(len(e))


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    hot = np.eye(W.shape[1])[actions]
    y = dqn_targets(rewards, np.einsum("bd,dm->bm", next_states, W), terminated, gamma)
    e = np.einsum("bd,dm,bm->b", states, W, hot) - y
    return (np.einsum("b,bd,bm->dm", e, states, hot) * 2 / len(e)).astype(F)


def reinforce_gradient(theta, episode, gamma):
    n, m = theta.shape
    ep = np.array(episode, dtype=float)
    s, a, t = ep[:, 0].astype(int), ep[:, 1].astype(int), np.arange(len(ep))
    w = np.einsum("tk,k,k->t", (t[:, None] <= t) * 1.0, gamma ** t, ep[:, 2])
    credit = np.bincount(s * m + a, w, n * m).reshape(n, m)
    z = np.exp(theta - theta.max(1, keepdims=True))
    return (credit - np.einsum("s,sa->sa", credit.sum(1) / z.sum(1), z)).astype(F)
