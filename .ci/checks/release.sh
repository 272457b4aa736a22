#!/usr/bin/env bash
# What was written against the release keeps working, and the files that it wrote still open.
#
#   RAMSEY_RELEASE=FOLDER  holds the release's ramsey and ramsey-check [default: built from git, once]
#   RAMSEY=FILE            the program to test, with ramsey-check beside it [default: built for release]
#
# Arguments pick cases by the start of their names, as in `release.sh probe export/csv`. Two more names are
# `checkpoints` and `items`, the Rust items of the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."
.ci/apt-install zstd
commit=ae6ac72

if [ -z "${RAMSEY:-}" ]; then
  cargo build --release -p ramsey -p ramsey-check
  export RAMSEY=$PWD/target/release/ramsey
fi

if [ -z "${RAMSEY_RELEASE:-}" ]; then
  export RAMSEY_RELEASE=$PWD/target/released-$commit
  if [ ! -d "$RAMSEY_RELEASE" ]; then
    if ! git cat-file -e "$commit^{commit}" 2>/dev/null; then
      echo "This checkout lacks the release, commit $commit. Run \`git fetch --unshallow\`, or set RAMSEY_RELEASE." >&2
      exit 1
    fi
    work=$RAMSEY_RELEASE.building
    rm -rf "$work"
    mkdir -p "$work/target/release" "$work/programs"
    git archive "$commit" | tar -x -C "$work"
    # A copy of the build folder lends the dependencies, without the marks that would pass today's crates as built.
    if [ -d target/release/deps ]; then
      cp -a target/release/{deps,build,.fingerprint} "$work/target/release"
      rm -rf "$work"/target/release/.fingerprint/ramsey*
    fi
    (cd "$work" && cargo build --release --locked --target-dir target -p ramsey -p ramsey-check)
    cp "$work"/target/release/{ramsey,ramsey-check} "$work/programs"
    mv "$work/programs" "$RAMSEY_RELEASE"
    rm -rf "$work"
  fi
fi

RAMSEY_CASES="$*" python3 -B .ci/checks/release/test_release.py
