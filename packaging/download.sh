#!/usr/bin/env bash
# Downloads a release for this machine into FOLDER, checks its SHA-256, and prints the binary's path.
# Usage: download.sh RELEASES_URL VERSION FOLDER
# SPECGATE_SHA256 may hold the sums to accept, in place of the release's own SHA256SUMS.
set -euo pipefail

version=${2#v}
release=${1%/}/v$version
folder=$3

fail() {
  echo "specgate is not installed: $1" >&2
  exit 2
}

download() {
  curl --fail --silent --show-error --location --retry 3 --output "$folder/$1" --url "$release/$1" ||
    fail "$1 cannot be downloaded; check the version and the download URL"
}

case $(uname -sm) in
  "Linux x86_64") name=specgate-$version-linux-amd64 ;;
  "Linux aarch64") name=specgate-$version-linux-arm64 ;;
  *) fail "there is no binary for $(uname -sm), only for Linux on amd64 and arm64" ;;
esac

download "$name.tar.gz"
sums=${SPECGATE_SHA256:-}
if [ -z "$sums" ]; then
  download SHA256SUMS
  sums=$(grep -F "$name.tar.gz" "$folder/SHA256SUMS") || fail "SHA256SUMS lacks $name.tar.gz"
fi
sum=$(sha256sum <"$folder/$name.tar.gz" | cut -c 1-64)
grep -qiw "$sum" <<<"$sums" || fail "the SHA-256 of $name.tar.gz is $sum, and not $sums"
tar -xzf "$folder/$name.tar.gz" -C "$folder" --no-same-owner "$name/bin/specgate"
echo "$folder/$name/bin/specgate"
