"""Runs inside the confined process, beside the student's code. Nothing here is trusted."""
