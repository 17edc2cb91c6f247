"""Deep Q-learning and policy search: targets, the loss, and two gradients."""
