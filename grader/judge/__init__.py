"""Judges results and explains them. No student code runs in this process."""
