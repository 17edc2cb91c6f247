import random

from gymnasium.envs import make

EPISODES: int = 300
LEARNING_RATE: float = 0.4
DISCOUNT_FACTOR: float = 0.95
EPSILON: float = 0.5
EPSILON_DECAY: float = 0.98

Q_table = {}


def q(pair):
    return Q_table.get(pair, 0)


def pair_for(s, chance):
    pairs = [(s, a) for a in range(4)]
    random.shuffle(pairs)
    return pairs[0] if random.random() < chance else max(pairs, key=q)


def main():
    world = make("CliffWalking-v1")
    for k in range(1, EPISODES + 1):
        chance = EPSILON * EPSILON_DECAY ** k
        now, arrived = pair_for(world.reset()[0], chance), False
        while not arrived:
            t, r, arrived, *_ = world.step(now[1])
            then = pair_for(t, chance)
            Q_table[now] = (1 - LEARNING_RATE) * q(now) + LEARNING_RATE * (r + DISCOUNT_FACTOR * q(then))
            now = then
    print(len(Q_table), "entries learned")


if __name__ == "__main__":
    main()
