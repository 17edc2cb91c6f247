"""Model-free control: epsilon-greedy, Q-learning and SARSA."""
