from random import random, seed

# one uniform number does both jobs: given u < eps, u/eps is uniform again
def pick(values, eps):
    u = random()
    if u < eps:
        return min(int(u / eps * len(values)), len(values) - 1)
    return max(reversed(range(len(values))), key=lambda i: values[i])

def epsilon_greedy(Q, s, epsilon):
    return pick(Q[s], epsilon)

def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    if not terminated: r += gamma * sorted(Q[s_next])[-1]
    return Q[s, a] + alpha * r - alpha * Q[s, a]

def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    if not terminated: r += gamma * Q.item(s_next, a_next)
    return Q[s, a] + alpha * r - alpha * Q[s, a]

def unflatten(q, m):
    return {divmod(i, m): x for i, x in enumerate(q) if x}

def offline_q_learning(transitions, n, m, alpha, gamma, passes):
    q = [0.0] * (n * m)
    for k in range(passes * len(transitions)):
        s, a, r, z, _ = transitions[k % len(transitions)]
        q[s*m + a] += alpha * (r + gamma * max(q[z*m:z*m + m]) - q[s*m + a])  # terminal rows are 0
    return unflatten(q, m)

def q_learning(env, episodes, alpha, gamma, epsilon):
    seed(7)
    m = int(env.action_space.n)
    q = [0.0] * (env.observation_space.n * m)
    for _ in range(episodes):
        i = env.reset()[0] * m
        while i >= 0:
            a = pick(q[i:i + m], epsilon)
            z, r, te, tr, _ = env.step(a)
            q[i + a] += alpha * (r + gamma * max(q[z*m:z*m + m]) - q[i + a])
            i = -1 if te or tr else z * m
    return unflatten(q, m)

def sarsa(env, episodes, alpha, gamma, epsilon):
    seed(7)
    m = int(env.action_space.n)
    q = [0.0] * (env.observation_space.n * m)
    cell = lambda s: s * m + pick(q[s*m:s*m + m], epsilon)
    for _ in range(episodes):
        i = cell(env.reset()[0])
        while i >= 0:
            z, r, te, tr, _ = env.step(int(i % m))
            j = cell(z)
            q[i] += alpha * (r + gamma * q[j] - q[i])
            i = -1 if te or tr else j
    return unflatten(q, m)
