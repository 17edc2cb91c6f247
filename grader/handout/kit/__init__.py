"""The code that runs on a student's computer, copied into the handout's `selfcheck` folder.

It needs only NumPy and Gymnasium, runs on any system, and holds no solution.
"""
