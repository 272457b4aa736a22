#!/usr/bin/env bash
# The programs install outside the checkout, from git and from the packaged crates, and work in an empty folder.
# The library serves a program outside it.
set -euo pipefail
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME=$scratch/data

try() (
  mkdir "$1/empty"
  cd "$1/empty"
  export PATH=$1/bin:/usr/bin:/bin
  ramsey solve | grep "the second player wins"
  ramsey verify out/sim-k6.table --deep
  ramsey verify out/sim-k6.cert.zst -n 6
  ramsey-check out/sim-k6.cert.zst
  echo AB | ramsey play | grep "(computer) plays"
  ramsey export out/sim-k6.table --html sim.html
  grep -q "</html>" sim.html
)

echo "The README's first command, in the checkout"
cargo run --release -- solve --out "$scratch/readme"

echo "From git, which installs the last commit"
# Unoptimized, to be quick, and in one build folder, so that the dependencies are built once.
export CARGO_TARGET_DIR=$checkout/target/installing CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_OPT_LEVEL=0
export CARGO_INCREMENTAL=0
git init --quiet --initial-branch main "$scratch/repository"
git archive HEAD | tar -x -C "$scratch/repository"
git -C "$scratch/repository" add --all --force
git -C "$scratch/repository" -c user.name=check -c user.email=check@localhost commit --quiet --message "The last commit"
(cd "$scratch" && cargo install --debug --locked --git "file://$scratch/repository" --root "$scratch/from-git" ramsey)

echo "A program outside the repository, on the library alone"
mkdir -p "$scratch/caller/src"
cp .ci/checks/caller.rs "$scratch/caller/src/main.rs"
cp Cargo.lock "$scratch/caller"
cat > "$scratch/caller/Cargo.toml" << EOF
[package]
name = "caller"
edition = "2024"

[dependencies]
ramsey = { path = "$checkout/crates/ramsey", default-features = false }
EOF
(
  cd "$scratch/caller"
  cargo tree --prefix none > crates.txt
  grep "^ramsey-search " crates.txt
  if grep -E "^(clap|indicatif)" crates.txt; then exit 1; fi
  cargo run
)

echo "From the packages"
cargo package --workspace --no-verify --allow-dirty --locked --target-dir "$scratch/packaged"
mkdir "$scratch/crates"
cd "$scratch/crates"
patches=()
for package in "$scratch"/packaged/package/*.crate; do
  tar -xf "$package"
  folder=$(basename "$package" .crate)
  mv "$folder" "${folder%-*}"
  [ "${folder%-*}" = ramsey ] || patches+=(--config "patch.crates-io.${folder%-*}.path='$PWD/${folder%-*}'")
done
# The checker gets no patches, so it installs only if it needs no sibling.
cargo install --debug --locked --path ramsey-check --root "$scratch/from-packages"
cp "$scratch/from-packages/bin/ramsey-check" "$scratch/from-git/bin"
cargo install --debug --path ramsey --root "$scratch/from-packages" "${patches[@]}"

try "$scratch/from-git"
try "$scratch/from-packages"
