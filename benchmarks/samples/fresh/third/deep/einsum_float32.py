import numpy as np
f32 = lambda x: np.asarray(x, dtype=np.float32)
hot = lambda idx, k: np.equal.outer(idx, np.arange(k)).astype(float)
_y = lambda r, nq, d, g: r + g*np.einsum('b,b->b', 1.-d, nq.max(-1))

def dqn_targets(r, nq, d, g): return f32(_y(r, nq, d, g))

def dqn_loss(q, a, r, nq, d, g):
    e = f32(_y(r, nq, d, g) - np.einsum('bm,bm->b', q, hot(a, q.shape[1])))
    return e @ e / np.float32(len(e))

def dqn_gradient(W, x, a, r, nx, d, g):
    A = hot(a, W.shape[1])
    e = np.einsum('bd,dm,bm->b', x, W, A) - _y(r, nx @ W, d, g)
    return f32(2*np.einsum('b,bd,bm->dm', e, x, A)/len(e))

def reinforce_gradient(th, ep, g):
    s, a, r = np.array(ep, dtype=float).T
    t = np.arange(len(ep))
    lag = t[None] - t[:, None]
    G = np.where(lag >= 0, g**np.abs(lag), 0) @ r
    C = np.einsum('t,ts,ta->sa', g**t*G, hot(s, th.shape[0]), hot(a, th.shape[1]))
    p = np.exp(th); p /= p.sum(1)[:, None]
    return f32(C - C.sum(1)[:, None]*p)

print('targets', dqn_targets(np.array([1., 5.]), np.array([[2., 6.], [7., 9.]]), np.array([False, True]), .5))
