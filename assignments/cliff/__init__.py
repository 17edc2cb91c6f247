"""Q-learning and SARSA as whole scripts, the way many courses already set them."""
