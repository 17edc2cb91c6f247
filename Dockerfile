# The grading image. `grader image` builds it; docs/gradescope.md shows its use on Gradescope.
ARG BASE=debian:bookworm-slim
FROM ${BASE}

# Dependencies come first, so that a change to the code rebuilds in seconds.
ARG PACKAGES=""
COPY requirements.txt grader/deploy/install.sh /opt/rl-grader/code/
RUN bash /opt/rl-grader/code/install.sh dependencies ${PACKAGES}

COPY grader /opt/rl-grader/code/grader
COPY reference /opt/rl-grader/code/reference
COPY assignments /opt/rl-grader/code/assignments
RUN bash /opt/rl-grader/code/install.sh code
