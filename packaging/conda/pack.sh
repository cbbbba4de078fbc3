#!/usr/bin/env bash
# Makes the conda package.
# Usage: pack.sh INSTALLED_FOLDER VERSION amd64|arm64 OUTPUT_FOLDER
set -euo pipefail

declare -A platforms=([amd64]=linux-64 [arm64]=linux-aarch64)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

INSTALLED=$1 VERSION=$2 ARCHITECTURE=$3 rattler-build build --quiet --test skip --no-include-recipe \
  --recipe "$(dirname "$0")/recipe.yaml" --target-platform "${platforms[$3]}" --output-dir "$scratch"
cp "$scratch/${platforms[$3]}"/*.conda "$4"
