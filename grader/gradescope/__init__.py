"""The autograder for Gradescope: its bundle, its run, and course policy."""
