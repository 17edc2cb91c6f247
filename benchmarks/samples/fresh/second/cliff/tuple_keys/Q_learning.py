import random

from gymnasium.envs import make

EPISODES: int = 300
LEARNING_RATE: float = 0.4
DISCOUNT_FACTOR: float = 0.95
EPSILON: float = 0.5
EPSILON_DECAY: float = 0.98

MOVES = (0, 1, 2, 3)
Q_table = {}


def q(s, a):
    return Q_table.get((s, a), 0)


def main():
    world = make("CliffWalking-v1")
    for k in range(1, EPISODES + 1):
        chance = EPSILON * EPSILON_DECAY ** k
        s, arrived = world.reset()[0], False
        while not arrived:
            if random.random() < chance:
                a = random.getrandbits(2)
            else:
                a = max(MOVES, key=lambda move: (q(s, move), random.random()))
            t, r, arrived, *_ = world.step(a)
            best = max(q(t, move) for move in MOVES)
            Q_table[s, a] = (1 - LEARNING_RATE) * q(s, a) + LEARNING_RATE * (r + DISCOUNT_FACTOR * best)
            s = t
    print(len(Q_table), "entries learned")


if __name__ == "__main__":
    main()
