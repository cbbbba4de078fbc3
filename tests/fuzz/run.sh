#!/usr/bin/env bash
# run.sh BUILD SECONDS runs all fuzz targets side by side. What they learn, their logs and any input
# that fails are kept in BUILD/fuzz/.
set -euo pipefail

build=$1
seconds=$2
seeds=$(dirname "$0")/seeds

fuzz() {
  local name=$1 kept=$build/fuzz/$1
  mkdir -p "$kept"
  if "$build/tests/fuzz/fuzz_$name" "$kept" "$seeds/$name" -max_total_time="$seconds" \
    -max_len=4096 -timeout=60 -print_funcs=0 -artifact_prefix="$kept-" 2>"$kept.log"; then
    echo "$name: $(tail -n 1 "$kept.log")"
  else
    echo "$name FAILED: see $kept.log"
    return 1
  fi
}

export UBSAN_OPTIONS=print_stacktrace=1
ulimit -s 65536  # As in tests/sanitized.sh.

running=()
for folder in "$seeds"/*; do
  fuzz "$(basename "$folder")" &
  running+=($!)
done
status=0
for job in "${running[@]}"; do
  wait "$job" || status=1
done
exit "$status"
