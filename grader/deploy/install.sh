#!/usr/bin/env bash
# Installs the grader from /opt/rl-grader/code on Debian or Ubuntu, as root.
#   install.sh dependencies   Python, and the pinned packages in a private virtual environment
#   install.sh code [NAME]    the grader itself, where no submission can read it. Gradescope will
#                             grade the folder `assignment`, or else the shipped assignment NAME
set -euo pipefail
umask 022
home=/opt/rl-grader
chmod 755 "$home"

case "$1" in
dependencies)
  export DEBIAN_FRONTEND=noninteractive
  apt-get update -q
  apt-get install -q -y --no-install-recommends python3 python3-venv libseccomp2 ca-certificates
  rm -rf /var/lib/apt/lists/*
  # Gradescope's own harness runs on the system's Python, which must be left as it is.
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install --no-cache-dir -r "$home/code/requirements.txt"
  ;;
code)
  python="$home/venv/bin/python"
  echo "$home/code" >"$("$python" -c 'import site; print(site.getsitepackages()[0])')/rl-grader.pth"
  "$python" -m compileall -q -x /data/ "$home/code"
  [ -d "$home/code/assignment" ] || ln -s "assignments/$2" "$home/code/assignment"
  install -D "$home/code/grader/deploy/run_autograder" /autograder/run_autograder
  chmod 700 "$home/code"
  # A worker may write in its own folder only, even where the kernel has no Landlock.
  chmod o-w /var/tmp /run/lock
  ;;
esac
