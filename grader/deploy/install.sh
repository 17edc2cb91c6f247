#!/usr/bin/env bash
# Installs the grader from /opt/rl-grader/code on Debian or Ubuntu, as root.
#   install.sh dependencies [PACKAGE...]   Python, and the pinned packages in a private environment
#   install.sh code                        the grader itself, where no submission can read it
set -euo pipefail
umask 022
home=/opt/rl-grader

case "$1" in
dependencies)
  export DEBIAN_FRONTEND=noninteractive
  apt-get update -q
  apt-get install -q -y --no-install-recommends python3 python3-venv libseccomp2 ca-certificates
  rm -rf /var/lib/apt/lists/*
  # Gradescope's own harness runs on the system's Python, which must be left as it is.
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install --no-cache-dir -r "$home/code/requirements.txt" "${@:2}"
  ;;
code)
  python="$home/venv/bin/python"
  echo "$home/code" >"$("$python" -c 'import site; print(site.getsitepackages()[0])')/rl-grader.pth"
  "$python" -m compileall -q "$home/code"
  chmod 700 "$home/code"
  # A worker may write in its own folder only, even where the kernel has no Landlock.
  chmod o-w /var/tmp /run/lock
  ;;
esac
