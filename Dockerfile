# The grading image. `grader image` builds it; docs/gradescope.md shows its use on Gradescope.
ARG BASE=debian:bookworm-slim
FROM ${BASE}

# Dependencies come first, so that a change to the code rebuilds in seconds.
COPY requirements.txt grader/deploy/install.sh /opt/rl-grader/code/
RUN bash /opt/rl-grader/code/install.sh dependencies

ARG ASSIGNMENT=control
COPY . /opt/rl-grader/code/
RUN bash /opt/rl-grader/code/grader/deploy/install.sh code "${ASSIGNMENT}"
