# Builds every package from a tag such as v1.2.3, tests the binary, and publishes them.
# docs/internals/releasing.md says what each registry must be told first.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: The tag is the project's version
        run: grep -F "project(specgate VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/setup-node@v4
        with: {node-version: 24}
      - run: ./dev installs 'not source_builds and not roots'
      - uses: actions/upload-artifact@v4
        with: {name: dist, path: build/dist, if-no-files-found: error}

  github:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {name: dist}
      - env: {GH_TOKEN: "${{ github.token }}", GH_REPO: "${{ github.repository }}"}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*

  npm:
    needs: build
    runs-on: ubuntu-latest
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with: {name: dist}
      - uses: actions/setup-node@v4
        with: {node-version: 24}
      # The binaries go first, since `specgate` depends on them.
      - run: |
          for package in specgate-linux-*.tgz "specgate-${GITHUB_REF_NAME#v}.tgz"; do
            npm publish "./$package"
          done

  pypi:
    needs: build
    runs-on: ubuntu-latest
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with: {name: dist}
      - run: mkdir wheels && mv ./*.whl wheels
      - uses: pypa/gh-action-pypi-publish@release/v1
        with: {packages-dir: wheels}

  conda:
    needs: build
    runs-on: ubuntu-latest
    environment: release
    steps:
      - uses: actions/download-artifact@v4
        with: {name: dist}
      - uses: mamba-org/setup-micromamba@v2
        with: {environment-name: upload, create-args: rattler-build}
      - env: {ANACONDA_API_KEY: "${{ secrets.ANACONDA_API_KEY }}", OWNER: "${{ vars.ANACONDA_OWNER }}"}
        run: micromamba run --name upload rattler-build upload anaconda --owner "$OWNER" ./*.conda
