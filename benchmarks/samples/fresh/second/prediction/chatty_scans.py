import numpy as np
from tqdm import trange

VERBOSE = True


def estimate_model(transitions, n_states, n_actions):
    T = {}
    R = {}
    for state in range(n_states):
        T[state] = []
        R[state] = []
        from_here = [t for t in transitions if t[0] == state]
        for action in range(n_actions):
            matching = [t for t in from_here if t[1] == action]
            landed = [t[3] for t in matching]
            how_many = len(matching) or 1
            T[state].append([landed.count(j) / how_many for j in range(n_states)])
            R[state].append(sum(t[2] for t in matching) / how_many)
    if VERBOSE:
        print("model built from", len(transitions), "transitions")
    return (T, R)


def sample_average_values(transitions, V, gamma):
    new_values = []
    for state in range(len(V)):
        samples = []
        for t in transitions:
            if t[0] == state and t[4]:
                samples.append(t[2])
            elif t[0] == state:
                samples.append(t[2] + gamma * V[t[3]])
        try:
            new_values.append(sum(samples) / len(samples))
        except ZeroDivisionError:
            new_values.append(V[state])
    return new_values


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    if terminated:
        return V[s] + alpha * (r - V[s])
    return V[s] + alpha * (r + gamma * V[s_next] - V[s])


def td_prediction(env, policy, episodes, alpha, gamma):
    V = np.zeros(env.observation_space.n)
    for episode in trange(episodes, desc="TD(0)"):
        state, info = env.reset()
        steps = 0
        finished = False
        while finished == False:
            new_state, reward, terminated, truncated, info = env.step(policy[state])
            # terminal values stay 0, so no special case is needed here
            V[state] = V[state] + alpha * (reward + gamma * V[new_state] - V[state])
            state = new_state
            steps += 1
            finished = terminated or truncated
        if VERBOSE and episode % 50 == 0:
            print(f"episode {episode}: {steps} steps")
    return V


print(sample_average_values([(0, 0, 1, 1, False), (0, 1, 2, 2, True), (1, 0, 3, 0, False)], [10, 6, 7], 0.5))
