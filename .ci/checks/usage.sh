#!/usr/bin/env bash
# The manual's commands work, disturbed runs go on, and limits hold.
set -euo pipefail
.ci/apt-install nauty
export RAMSEY=$PWD/target/release/ramsey
for tests in test_links.py test_manual.py test_kills.py test_limits.py; do
  python3 -m unittest discover --start-directory .ci/checks --pattern "$tests"
done
