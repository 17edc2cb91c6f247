# Cliff walking, off-policy
import random
import gymnasium as gym

EPISODES        = 250
LEARNING_RATE   = 0.6
DISCOUNT_FACTOR = 0.97
EPSILON         = 0.15
EPSILON_DECAY   = 0.999

game    = gym.make('CliffWalking-v1')
Q_table = {square: [0.0] * 4 for square in range(48)}
lengths = []

while len(lengths) < EPISODES:
    square = game.reset()[0]
    lengths.append(0)
    while True:
        top  = max(Q_table[square])
        ok   = [k for k in range(4) if Q_table[square][k] == top]
        move = random.choice(range(4) if random.random() < EPSILON else ok)
        to, cost, won, _, _ = game.step(move)
        lengths[-1] += 1
        if won:
            break
        Q_table[square][move] += LEARNING_RATE * (cost + DISCOUNT_FACTOR * max(Q_table[to]) - Q_table[square][move])
        square = to
    EPSILON *= EPSILON_DECAY

print('shortest episode:', min(lengths))
