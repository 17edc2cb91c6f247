import numpy as np
from tqdm import tqdm, trange

_rng = np.random.RandomState(2024)


def epsilon_greedy(Q, s, epsilon):
    ties = (Q[s] == Q[s].max()).astype(float)
    pi = epsilon / ties.size + (1 - epsilon) * ties / ties.sum()
    return _rng.multinomial(1, pi).argmax().item()


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    V = Q.max(axis=1)
    delta = r + gamma * V[s_next] * float(not terminated) - Q[s, a]
    return (Q[s, a] + alpha * delta).item()


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    delta = r + gamma * Q[s_next, a_next] * float(not terminated) - Q[s, a]
    return (Q[s, a] + alpha * delta).item()


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions), dtype=np.float64)
    for _ in trange(passes, leave=False):
        for s, a, r, s_, d in transitions:
            Q[s, a] = q_learning_update(Q, s, a, r, s_, d, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    nS, nA = env.observation_space.n, env.action_space.n
    Q = np.zeros((nS, nA), dtype=np.float64)
    for ep in tqdm(range(episodes), desc="Q-learning"):
        s, _ = env.reset(seed=ep)
        for t in range(100_000):
            a = epsilon_greedy(Q, s, epsilon)
            s_, r, d, tl, _ = env.step(a)
            Q[s, a] = q_learning_update(Q, s, a, r, s_, d, alpha, gamma)
            if d or tl:
                break
            s = s_
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    nS, nA = env.observation_space.n, env.action_space.n
    Q = np.zeros((nS, nA), dtype=np.float64)
    with tqdm(total=episodes, desc="SARSA") as bar:
        for ep in range(episodes):
            s, _ = env.reset(seed=ep)
            a = epsilon_greedy(Q, s, epsilon)
            for t in range(100_000):
                s_, r, d, tl, _ = env.step(a)
                a_ = epsilon_greedy(Q, s_, epsilon)
                Q[s, a] = sarsa_update(Q, s, a, r, s_, a_, d, alpha, gamma)
                if d or tl:
                    break
                s, a = s_, a_
            bar.update()
    return Q
