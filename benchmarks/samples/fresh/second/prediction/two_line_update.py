import copy

import numpy


def estimate_model(transitions, n_states, n_actions):
    probabilities = numpy.zeros([n_states, n_actions, n_states])
    meanRewards = numpy.zeros([n_states, n_actions])
    pairList = [(t[0], t[1]) for t in transitions]
    pairCounts = {pair: pairList.count(pair) for pair in set(pairList)}
    for pair, t in zip(pairList, transitions):
        probabilities[pair][t[3]] += 1.0 / pairCounts[pair]
        meanRewards[pair] += t[2] / pairCounts[pair]
    return probabilities, meanRewards


def sample_average_values(transitions, V, gamma):
    newValues = copy.deepcopy(V)
    for state in set(t[0] for t in transitions):
        mine = list(filter(lambda t: t[0] == state, transitions))
        rewardSum = sum(t[2] for t in mine)
        futureSum = sum(V[t[3]] for t in mine if not t[4])
        newValues[state] = (rewardSum + gamma * futureSum) / len(mine)
    return newValues


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    # move towards the reward, then add the future part if there is one
    V[s] += alpha * (r - V[s])
    if not terminated:
        V[s] += alpha * gamma * V[s_next]
    return V[s]


def td_prediction(env, policy, episodes, alpha, gamma):
    values = numpy.zeros(env.observation_space.n)
    for episodeNumber in range(episodes):
        currentState, info = env.reset()
        while 1:
            nextState, reward, terminated, truncated, info = env.step(policy[currentState])
            td_update(values, currentState, reward, nextState, terminated, alpha, gamma)
            currentState = nextState
            if terminated:
                break
            if truncated:
                break
    return values
