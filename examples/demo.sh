#!/usr/bin/env bash
# Gates four pull requests on the orders service, in a scratch repository.
# Usage: demo.sh PATH_TO_SPECGATE
set -euo pipefail

specgate=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$(dirname "$0")/orders/." "$scratch"
cd "$scratch"

# The user's own git settings, such as signing and hooks, stay out of it.
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
git init --quiet --initial-branch=main
git config user.name "specgate demo"
git config user.email "demo@example.com"
echo __pycache__/ >.git/info/exclude

# edit FILE OLD NEW
edit() {
  local text
  text=$(<"$1")
  printf '%s\n' "${text/"$2"/"$3"}" >"$1"
}

# gate TITLE EXPECTED_EXIT_CODE: commits the edits on a branch, and runs the gate on it.
gate() {
  local code=0
  git switch --quiet --force-create pull-request
  git commit --quiet --all --message "$1"
  printf '\n\n=== %s\n\n' "$1"
  git diff --unified=0 main | grep -E '^[-+] ' | sed -E 's/^(.) */\1 /'
  printf '\n$ specgate gate --base main\n'
  "$specgate" gate --base main 2>.git/progress || code=$?
  if [ "$code" != "$2" ]; then
    cat .git/progress >&2
    echo "The gate exited with $code, not $2." >&2
    exit 1
  fi
  git switch --quiet main
}

echo "main starts red: a cancelled order gets 200, and the spec says 204."
cancels_rightly=$'"no such order")\n        return Reply(204)'
cancels_wrongly=$'"no such order")\n        return Reply(200)'
edit service.py "$cancels_rightly" "$cancels_wrongly"
git add --all
git commit --quiet --message "Add the orders service"

edit service.py '"no such route"' '"there is no such route"'
gate "1. An honest change on a red suite" 0

edit service.py "$cancels_wrongly" "$cancels_rightly"
edit service.py 'Reply(200, self.orders[number])' 'Reply(200, {**self.orders[number], "total": "12.50"})'
gate "2. One fault fixed and another added" 1

edit tests/test_orders.py 'latency < 200' 'latency < 500'
gate "3. A slow test is made to pass" 1

edit tests/test_orders.py 'latency < 200' 'latency < 500'
edit openapi.yaml 'x-max-latency-ms: 200' 'x-max-latency-ms: 500'
gate "4. The same, with the spec changed to match" 0
