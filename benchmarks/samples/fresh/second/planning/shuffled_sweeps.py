import random


class Planner:
    def __init__(self, P, gamma):
        self.P = P
        self.gamma = gamma
        self.nS = len(P)
        self.nA = len(P[0])
        self.values = [0.0] * self.nS

    def q(self, s, a):
        total = 0.0
        for prob, nxt, rew, done in self.P[s][a]:
            total += prob * (rew if done else rew + self.gamma * self.values[nxt])
        return total

    def row(self, s):
        return [self.q(s, a) for a in range(self.nA)]

    def run(self, rule, tol):
        # in place, and in a new order each time
        count = 0
        while True:
            count += 1
            changes = []
            for s in random.sample(range(self.nS), self.nS):
                before, self.values[s] = self.values[s], rule(s)
                changes.append(abs(before - self.values[s]))
            if max(changes) < tol:
                print("converged after", count, "sweeps")
                return self.values


def discounted_return(rewards, gamma):
    g = 0
    while rewards:
        g = rewards.pop() + gamma * g
    return g


def action_values(P, V, gamma):
    planner = Planner(P, gamma)
    planner.values = V
    return {s: planner.row(s) for s in range(planner.nS)}


def greedy_policy(P, V, gamma):
    out = []
    for row in action_values(P, V, gamma).values():
        out.append(random.choice([a for a, q in enumerate(row) if q == max(row)]))
    return out


def policy_evaluation(P, policy, gamma, tol):
    planner = Planner(P, gamma)
    return planner.run(lambda s: planner.q(s, int(policy[s])), tol)


def value_iteration(P, gamma, tol):
    planner = Planner(P, gamma)
    return planner.run(lambda s: max(planner.row(s)), tol)


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    history = [[0.0 for _ in r]]
    while len(history) <= sweeps:
        history.append([r[s] + gamma * max(T[s].dot(history[-1])) for s in range(len(r))])
    return history[-1]
