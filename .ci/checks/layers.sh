#!/usr/bin/env bash
# The solver's modules depend on each other one way.
set -euo pipefail
python3 -m unittest discover --start-directory .ci/checks --pattern test_layers.py
