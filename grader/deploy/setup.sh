#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
mkdir -p /opt/rl-grader
cp -rT /autograder/source /opt/rl-grader/code
bash /opt/rl-grader/code/grader/deploy/install.sh dependencies
bash /opt/rl-grader/code/grader/deploy/install.sh code
# The uploaded zip holds the solutions, and anyone could read it there.
rm -f /tmp/autograder.zip
