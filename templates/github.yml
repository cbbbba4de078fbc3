name: specgate

on:
  pull_request:
    # A reviewer approves findings with a label, and a new target is an edit, so both run the gate
    # again. Do not skip the job for other edits: a skipped job counts as passed.
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
  merge_group:
  # These runs fill the history, which pull requests read.
  push:
    branches:
      - main

permissions:
  contents: read
  actions: read          # to tell whether the label was set after the findings appeared
  pull-requests: write   # for the comment; a fork's job gets only the summary and annotations

concurrency:
  group: specgate-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0   # the gate needs the merge base
          persist-credentials: false
      # Install here what your service and your tests need.
      - if: github.event_name != 'push'
        uses: YOUR_ORG/specgate@v0.1.0
      # What is merged has been judged, and its approval is not known here, so this only reports.
      - if: github.event_name == 'push'
        uses: YOUR_ORG/specgate@v0.1.0
        continue-on-error: true
