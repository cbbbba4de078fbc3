#!/usr/bin/env bash
# Runs a command whose programs are instrumented. Fails if it fails, or if any process reported a
# fault, even one whose exit code or output nobody looked at.
set -euo pipefail

reports=$(mktemp -d)
trap 'rm -rf "$reports"' EXIT
options="log_path=$reports/report:exitcode=99"
export ASAN_OPTIONS=$options UBSAN_OPTIONS=$options:print_stacktrace=1
export TSAN_OPTIONS=$options
export SPECGATE_SANITIZED=1

# Instrumented frames are several times larger, and the limits on nesting assume the usual ones.
ulimit -s 65536

status=0
"$@" || status=$?
for report in "$reports"/*; do
  if [ -f "$report" ]; then
    cat "$report" >&2
    status=1
  fi
done
exit "$status"
