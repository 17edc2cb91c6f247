"""Runs a submission under limits and reports what happened. Knows nothing about points."""
