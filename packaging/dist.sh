#!/usr/bin/env bash
# Builds a static binary for each architecture, and fills build/dist with it and its packages.
# Usage: dist.sh ARCH...    ./dev dist installs what this needs, and calls it.
set -euo pipefail
cd "$(dirname "$0")/.."

dist=$PWD/build/dist

# The libraries are gathered again when their recipe changes.
gather_libraries() {
  local architecture=$1 libraries=$2
  cmp -s packaging/libraries.sh "$libraries/recipe" && return
  echo "Gathering the libraries for $architecture" >&2
  packaging/libraries.sh "$architecture" "$libraries"
  cp packaging/libraries.sh "$libraries/recipe"
}

build_and_pack() {
  local architecture=$1 work=$PWD/build/static/$1 version
  gather_libraries "$architecture" "$work/libraries"
  cmake -S . -B "$work/build" -G Ninja --log-level=WARNING --no-warn-unused-cli \
    --toolchain "$PWD/packaging/static.cmake" -DSPECGATE_ARCHITECTURE="$architecture" \
    -DSPECGATE_LIBRARIES="$work/libraries" -DSPECGATE_GRAMMAR_DIR="$PWD/build/grammars" >/dev/null
  cmake --build "$work/build" --parallel "$(nproc)" --target specgate
  version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$work/build/CMakeCache.txt")

  rm -rf "$work/packed" "$work/installed"
  cpack --config "$work/build/CPackConfig.cmake" -B "$work/packed" >/dev/null
  cp "$work"/packed/*.{deb,tar.gz} "$dist"
  cmake --install "$work/build" --strip --prefix "$work/installed" >/dev/null
  cp "$work/installed/bin/specgate" "$dist/specgate-$version-linux-$architecture"
  for kind in npm wheel conda; do
    "packaging/$kind/pack.sh" "$work/installed" "$version" "$architecture" "$dist"
  done
}

rm -rf "$dist"
mkdir -p "$dist"
for architecture in "$@"; do
  build_and_pack "$architecture"
done
cd "$dist"
sha256sum -- specgate* >SHA256SUMS
du -h -- *
