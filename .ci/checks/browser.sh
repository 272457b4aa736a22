#!/usr/bin/env bash
# Lints and type-checks the web page, holds its values to `ramsey probe`, and plays it in Chromium and Firefox.
set -euo pipefail

packages=()
[ -n "${CHROMIUM:-}" ] || command -v chromium >/dev/null || packages+=(chromium)
[ -n "${FIREFOX:-}" ] || command -v firefox-esr firefox >/dev/null || packages+=(firefox-esr)
command -v npm >/dev/null || packages+=(npm)
if ((${#packages[@]})); then .ci/apt-install "${packages[@]}" fonts-liberation; fi

cd crates/ramsey-play/page
npm ci --no-audit --no-fund
npm run lint
npm test
