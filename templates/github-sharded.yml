# For an API whose contract tests are too slow for one job. Each side runs in four shards, and the
# last job gates the change on their records. Require that job: a missing shard makes it fail.
name: specgate

on:
  pull_request:
    # A reviewer approves findings with a label, and a new target is an edit, so both run the gate
    # again. Do not skip the job for other edits: a skipped job counts as passed.
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
  merge_group:

permissions:
  contents: read
  actions: read          # to tell whether the label was set after the findings appeared
  pull-requests: write   # for the comment

concurrency:
  group: specgate-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  # The target may move on while the shards run, so all jobs take their base from this one.
  base:
    runs-on: ubuntu-latest
    outputs:
      commit: ${{ steps.find.outputs.commit }}
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0, persist-credentials: false}
      - id: find
        env: {TARGET: "${{ github.event.merge_group.base_ref || github.base_ref }}"}
        run: |
          commit=$(git rev-parse --verify "refs/remotes/origin/${TARGET#refs/heads/}")
          echo "commit=$commit" >>"$GITHUB_OUTPUT"

  shard:
    needs: base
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
        env: {BASE: "${{ needs.base.outputs.commit }}"}
        run: git checkout --quiet --detach "$(git merge-base "$BASE" HEAD)"
      # Install here what your service needs.
      - uses: YOUR_ORG/specgate@v0.1.0
        with: {install-only: true}
      # Exit code 1 says that a check failed. Whether that is new is for the last job to tell.
      - env: {SIDE: "${{ matrix.side }}", SHARD: "${{ matrix.shard }}"}
        run: specgate test --shard "$SHARD/4" --record ".specgate/shards/$SIDE/$SHARD.json" || [ $? = 1 ]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.side }}-${{ matrix.shard }}
          path: .specgate/shards
          include-hidden-files: true
          overwrite: true

  gate:
    needs: [base, shard]
    if: ${{ always() }}   # or it would be skipped after a failure, and count as passed
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0, persist-credentials: false}
      # Install here what your own test suites need.
      - uses: YOUR_ORG/specgate@v0.1.0
        with: {install-only: true}
      - uses: actions/download-artifact@v4
        with: {pattern: shard-*, merge-multiple: true, path: .specgate/shards}
      - env: {BASE: "${{ needs.base.outputs.commit }}", GITHUB_TOKEN: "${{ github.token }}"}
        run: >-
          specgate gate --base "$BASE" --publish --comment
          --base-record .specgate/shards/base --head-record .specgate/shards/head
