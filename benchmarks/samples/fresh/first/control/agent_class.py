import numpy as np
rng = np.random.default_rng()


def epsilon_greedy(Q, s, epsilon):
    best = Q[s] == Q[s].max()
    return rng.choice(len(best), p=epsilon / len(best) + (1 - epsilon) * best / best.sum())


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    return Q[s, a] + alpha * (r + gamma * Q[s_next, a_next] * (not terminated) - Q[s, a])


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    return sarsa_update(Q, s, a, r, s_next, Q[s_next].argmax(), terminated, alpha, gamma)


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions))
    for t in transitions * passes:
        Q[t[:2]] = q_learning_update(Q, *t, alpha, gamma)
    return Q


class Agent:
    def __init__(self, env, on_policy):
        self.env, self.on = env, on_policy
        self.Q = np.zeros((env.observation_space.n, env.action_space.n))
    def train(self, episodes, alpha, gamma, eps):
        for _ in range(episodes):
            s, a, over = self.env.reset()[0], None, False
            while not over:
                if a is None or not self.on:
                    a = epsilon_greedy(self.Q, s, eps)
                t, r, d, cut, _ = self.env.step(a)
                b = epsilon_greedy(self.Q, t, eps if self.on else 0)
                self.Q[s, a] = sarsa_update(self.Q, s, a, r, t, b, d, alpha, gamma)
                s, a, over = t, b, d or cut
        return self.Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    return Agent(env, False).train(episodes, alpha, gamma, epsilon)


def sarsa(env, episodes, alpha, gamma, epsilon):
    return Agent(env, True).train(episodes, alpha, gamma, epsilon)
