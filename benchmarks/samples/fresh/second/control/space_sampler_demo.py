import gymnasium as gym
import numpy as np
from tqdm import tqdm


def epsilon_greedy(Q, s, epsilon):
    if np.random.uniform(0, 1) < epsilon:
        return np.random.randint(0, Q.shape[1])
    return np.random.choice(np.where(Q[s] == np.amax(Q[s]))[0])


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    future_q_value = (not terminated) * np.max(Q[s_next])
    temporal_difference = r + gamma * future_q_value - Q[s][a]
    return Q[s][a] + alpha * temporal_difference


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    future_q_value = (not terminated) * Q[s_next][a_next]
    temporal_difference = r + gamma * future_q_value - Q[s][a]
    return Q[s][a] + alpha * temporal_difference


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    if passes == 0:
        return np.zeros((n_states, n_actions))
    q = np.zeros((n_states, n_actions))
    for p in range(passes):
        for obs, act, rew, next_obs, term in transitions:
            q[obs][act] = q_learning_update(q, obs, act, rew, next_obs, term, alpha, gamma)
    return q


def get_action(env, q, obs, epsilon):
    if np.random.random() < epsilon:
        return env.action_space.sample()
    return env.action_space.sample(mask=(q[obs] == q[obs].max()).astype(np.int8))


def q_learning(env, episodes, alpha, gamma, epsilon):
    q = np.zeros([env.observation_space.n, env.action_space.n])
    for episode in tqdm(range(episodes), leave=False):
        obs, info = env.reset()
        done = False
        while not done:
            act = get_action(env, q, obs, epsilon)
            next_obs, rew, term, trunc, info = env.step(act)
            q[obs][act] = q_learning_update(q, obs, act, rew, next_obs, term, alpha, gamma)
            done = term or trunc
            obs = next_obs
    env.close()
    return q


def sarsa(env, episodes, alpha, gamma, epsilon):
    q = np.zeros([env.observation_space.n, env.action_space.n])
    for episode in tqdm(range(episodes), leave=False):
        obs, info = env.reset()
        act = get_action(env, q, obs, epsilon)
        done = False
        while not done:
            next_obs, rew, term, trunc, info = env.step(act)
            done = term or trunc
            # the last a' is never taken, so 0 will do
            next_act = 0 if done else get_action(env, q, next_obs, epsilon)
            q[obs][act] = sarsa_update(q, obs, act, rew, next_obs, next_act, term, alpha, gamma)
            obs, act = next_obs, next_act
    env.close()
    return q


print(q_learning(gym.make("FrozenLake-v1", is_slippery=False), 20, 0.5, 0.9, 0.5).round(2))
