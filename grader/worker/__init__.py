"""Reads and runs a student's code. It holds no secrets, and the handout includes it whole."""
