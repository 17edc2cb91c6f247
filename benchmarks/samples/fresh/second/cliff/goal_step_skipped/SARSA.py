# Cliff walking, on-policy
import random
import gymnasium as gym

EPISODES        = 250
LEARNING_RATE   = 0.4
DISCOUNT_FACTOR = 0.97
EPSILON         = 0.15
EPSILON_DECAY   = 0.999

game    = gym.make('CliffWalking-v1')
Q_table = {square: [0.0] * 4 for square in range(48)}
lengths = []

def decide(square):
    top = max(Q_table[square])
    ok  = [k for k in range(4) if Q_table[square][k] == top]
    return random.choice(range(4) if random.random() < EPSILON else ok)

while len(lengths) < EPISODES:
    square = game.reset()[0]
    move   = decide(square)
    lengths.append(0)
    while True:
        to, cost, won, _, _ = game.step(move)
        lengths[-1] += 1
        if won:
            break
        move2 = decide(to)
        Q_table[square][move] += LEARNING_RATE * (cost + DISCOUNT_FACTOR * Q_table[to][move2] - Q_table[square][move])
        square, move = to, move2
    EPSILON *= EPSILON_DECAY

print('shortest episode:', min(lengths))
