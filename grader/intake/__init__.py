"""From whatever was handed in to the sources that get graded."""
