#!/usr/bin/env bash
# Tests the notebook service against the spec that FastAPI writes for it.
# Usage: test.sh PATH_TO_SPECGATE [FLAG...]
set -euo pipefail

specgate=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$(dirname "$0")"

# Debian's python3-fastapi and python3-uvicorn belong to the system's Python.
python="${PYTHON:-/usr/bin/python3} -B"
export API_TOKEN=example-token

$python -c 'import app, json; print(json.dumps(app.app.openapi(), indent=1))' >"$scratch/openapi.json"
"$specgate" test "$scratch/openapi.json" \
  --start "$python -m uvicorn app:app --port \$PORT" \
  -H "Authorization: Bearer $API_TOKEN" "${@:2}"
