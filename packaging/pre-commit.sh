#!/usr/bin/env bash
# What pre-commit runs, from its own clone of this repository. Unless specgate is on the path, the
# first run downloads the release of the clone's version into the clone.
set -euo pipefail

if command -v specgate >/dev/null; then
  exec specgate "$@"
fi
clone=$(dirname "$(dirname "$0")")

# During a commit, git's variables name the user's repository, so the clone's file is read by name.
releases_of_origin() {
  git config --file "$clone/.git/config" remote.origin.url |
    sed -E 's|^(ssh://)?git@([^:/]+)[:/]|https://\2/|; s|(\.git)?/*$|/releases/download|'
}

# In a subshell, since the trap must run before the `exec` below.
download() (
  version=$(sed -nE 's/^project\(specgate VERSION ([^ ]+).*/\1/p' "$clone/CMakeLists.txt")
  scratch=$(mktemp -d "$clone/download-XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  releases=${SPECGATE_DOWNLOAD_URL:-$(releases_of_origin)}
  binary=$("$clone/packaging/download.sh" "$releases" "$version" "$scratch")
  mv "$binary" "$clone/specgate"
)

if [ ! -x "$clone/specgate" ]; then
  download
fi
exec "$clone/specgate" "$@"
