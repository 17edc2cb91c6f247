def estimate_model(transitions, n_states, n_actions):
    seen = {}
    for s, a, r, s_next, terminated in transitions:
        name = f"{s}{a}"
        if name not in seen:
            seen[name] = {"next": [], "rewards": []}
        seen[name]["next"].append(s_next)
        seen[name]["rewards"].append(r)

    T = {}
    R = {}
    for s in range(n_states):
        for a in range(n_actions):
            entry = seen.get(f"{s}{a}")
            if entry is None:
                continue
            R[(s, a)] = sum(entry["rewards"]) / len(entry["rewards"])
            for s_next in entry["next"]:
                T[(s, a, s_next)] = entry["next"].count(s_next) / len(entry["next"])
    return T, R


def sample_average_values(transitions, V, gamma):
    average = {}
    for s, a, r, s_next, terminated in transitions:
        sample = r
        if not terminated:
            sample = sample + gamma * V[s_next]
        if s in average:
            average[s] = (average[s] + sample) / 2
        else:
            average[s] = sample
    return [average.get(s, V[s]) for s in range(len(V))]


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    if terminated:
        answer = V[s] + alpha * (r - V[s])
    else:
        answer = V[s] + alpha * (r + gamma * V[s_next] - V[s])
    return round(answer, 3)


def td_prediction(env, policy, episodes, alpha, gamma):
    V = [0.0] * env.observation_space.n
    for number in range(episodes):
        before = list(V)
        s, info = env.reset()
        playing = True
        while playing:
            s_next, r, terminated, truncated, info = env.step(policy[s])
            V[s] = V[s] + alpha * (r + gamma * V[s_next] - V[s])
            s = s_next
            playing = not (terminated or truncated)
        if V == before:
            print("Converged after", number + 1, "episodes")
            break
    return V
