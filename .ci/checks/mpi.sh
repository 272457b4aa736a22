#!/usr/bin/env bash
# The build with MPI, under the real mpirun, on shared memory and on TCP over loopback.
set -euo pipefail
.ci/apt-install openmpi-bin libopenmpi-dev libclang-dev pkg-config zstd
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo clippy -p ramsey -p ramsey-cluster --features mpi --all-targets --locked -- -D warnings
# Only the two crates that know of MPI are built anew, and neither has a hot loop.
cargo build --release -p ramsey -p ramsey-check --features ramsey/mpi --config profile.release.package.ramsey.opt-level=0
cp target/release/ramsey "$scratch/ramsey-mpi"
# Later checks expect the plain program, so it is built last.
cargo build --release -p ramsey -p ramsey-check
cp target/release/ramsey "$scratch/ramsey-plain"

RAMSEY=$scratch/ramsey-mpi RAMSEY_PLAIN=$scratch/ramsey-plain \
  python3 -m unittest discover --start-directory .ci/checks --pattern 'test_mpi.py'
