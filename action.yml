name: specgate
description: Block a change that adds a failure, or that weakens a test without a spec change.
branding: {icon: shield, color: green}

inputs:
  base:
    description: What the change is compared with. By default it is found from the event.
    default: ""
  comment:
    description: Whether to keep the verdict in one comment on the pull request.
    default: "true"
  token:
    description: For that comment, and to ask who set the approval label.
    default: ${{ github.token }}
  directory:
    description: Where the repository is checked out.
    default: "."
  name:
    description: Names the history's cache and the reports' artifact. Each job needs its own.
    default: specgate
  install-only:
    description: Whether to stop once specgate is on the path.
    default: "false"
  version:
    description: The release to download, unless specgate is on the path already.
    default: 0.1.0
  sha256:
    description: >-
      The SHA-256 of the release's .tar.gz, or one for each architecture with spaces between them.
      By default it is taken from the release's SHA256SUMS.
    default: ""
  download-url:
    description: >-
      The address that holds a folder vVERSION with the release's files. By default it is that of
      the releases of this action's repository.
    default: ""

outputs:
  verdict:
    description: pass, blocked or inconclusive.
    value: ${{ steps.gate.outputs.verdict }}
  reports:
    description: The folder that holds verdict.json, report.html, junit.xml and findings.sarif.
    value: ${{ steps.gate.outputs.reports }}

runs:
  using: composite
  steps:
    # The binary is never cached, because a pull request can write to a cache.
    - id: install
      shell: bash
      env:
        SPECGATE_VERSION: ${{ inputs.version }}
        SPECGATE_SHA256: ${{ inputs.sha256 }}
        SPECGATE_DOWNLOAD_URL: ${{ inputs.download-url }}
        SPECGATE_SOURCE: ${{ github.action_repository }}
      run: |
        if command -v specgate >/dev/null; then exit 0; fi
        releases=${SPECGATE_DOWNLOAD_URL:-$GITHUB_SERVER_URL/$SPECGATE_SOURCE/releases/download}
        folder=$(mktemp -d "$RUNNER_TEMP/specgate-program-XXXXXX")
        binary=$(bash "$GITHUB_ACTION_PATH/packaging/download.sh" "$releases" "$SPECGATE_VERSION" "$folder")
        echo "${binary%/*}" >>"$GITHUB_PATH"

    - if: inputs.install-only != 'true'
      uses: actions/cache/restore@v4
      with:
        path: ${{ inputs.directory }}/.specgate/history.db
        key: ${{ inputs.name }}-history-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ inputs.name }}-history-

    - id: gate
      if: inputs.install-only != 'true'
      shell: bash
      working-directory: ${{ inputs.directory }}
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        SPECGATE_BASE: ${{ inputs.base }}
        SPECGATE_COMMENT: ${{ inputs.comment }}
        SPECGATE_NAME: ${{ inputs.name }}
        SPECGATE_MATRIX: ${{ toJSON(matrix) }}
      run: |
        # Each name, and each job of a matrix, keeps a comment of its own.
        job="${SPECGATE_JOB:-} $SPECGATE_NAME ${SPECGATE_MATRIX#null}"
        SPECGATE_JOB=$(tr -d '{}"' <<<"$job" | tr -s '[:space:]' ' ')
        export SPECGATE_JOB
        reports=$(mktemp -d "$RUNNER_TEMP/specgate-reports-XXXXXX")
        flags=(--publish --report "json=$reports/verdict.json" --report "html=$reports/report.html"
          --report "junit=$reports/junit.xml" --report "sarif=$reports/findings.sarif")
        if [ -n "$SPECGATE_BASE" ]; then flags+=("--base=$SPECGATE_BASE"); fi
        if [ "$SPECGATE_COMMENT" = true ]; then flags+=(--comment); fi
        code=0
        specgate gate "${flags[@]}" || code=$?
        verdicts=(pass blocked)
        printf 'verdict=%s\nreports=%s\n' "${verdicts[code]:-inconclusive}" "$reports" >>"$GITHUB_OUTPUT"
        exit "$code"

    # History can excuse a flake, so a pull request reads it and never writes it.
    - if: always() && steps.gate.outputs.verdict != '' && github.event_name == 'push'
      uses: actions/cache/save@v4
      with:
        path: ${{ inputs.directory }}/.specgate/history.db
        key: ${{ inputs.name }}-history-${{ github.run_id }}-${{ github.run_attempt }}

    - if: always() && steps.gate.outputs.verdict != ''
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.name }}-reports
        path: ${{ steps.gate.outputs.reports }}
        overwrite: true
