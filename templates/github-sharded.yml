# For an API whose contract tests are too slow for one job. Each side runs in four shards, and the
# last job merges and compares them. Require that job to pass: a missing shard makes it fail.
name: specgate

on:
  pull_request:
  merge_group:

permissions:
  contents: read
  pull-requests: write

env:
  # A pull request is checked out as a merge into its target.
  BASE: ${{ github.event.merge_group.base_sha || 'HEAD^1' }}

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        side: [base, head]
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0, persist-credentials: false}
      - if: matrix.side == 'base'
        run: git checkout --quiet --detach "$BASE"
      - uses: YOUR_ORG/specgate@main
        with: {install-only: true}
      # Exit code 1 says that a check failed. Whether that is new is for the last job to tell.
      - env: {SIDE: "${{ matrix.side }}", SHARD: "${{ matrix.shard }}"}
        run: specgate test --shard "$SHARD/4" --record ".specgate/shards/$SIDE-$SHARD.json" || [ $? = 1 ]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.side }}-${{ matrix.shard }}
          path: .specgate/shards
          include-hidden-files: true

  gate:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0, persist-credentials: false}
      - uses: YOUR_ORG/specgate@main
        with: {install-only: true}
      - uses: actions/download-artifact@v4
        with: {pattern: shard-*, merge-multiple: true, path: .specgate/shards}
      - name: Loosenings and spec changes
        run: specgate gate --staged --base "$BASE" --publish
      - name: New failures
        if: ${{ !cancelled() }}
        env: {GITHUB_TOKEN: "${{ github.token }}"}
        run: |
          specgate record .specgate/shards/base-*.json --format json >.specgate/base.json
          specgate record .specgate/shards/head-*.json --format json >.specgate/head.json
          specgate compare .specgate/base.json .specgate/head.json --publish --comment
