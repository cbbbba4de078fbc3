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
    # Unless specgate is installed already, it is built from this action's own source, once.
    - id: source
      shell: bash
      run: |
        if ! command -v specgate >/dev/null; then
          cd "$GITHUB_ACTION_PATH"
          digest=$(find . /etc/os-release -name .git -prune -o -xtype f -print0 | sort -z |
            xargs -0 sha256sum | sha256sum)
          echo "key=specgate-package-$(uname -m)-${digest:0:32}" >>"$GITHUB_OUTPUT"
        fi

    - id: package
      if: steps.source.outputs.key != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/specgate-package
        key: ${{ steps.source.outputs.key }}

    - if: steps.source.outputs.key != ''
      shell: bash
      run: |
        package=$RUNNER_TEMP/specgate-package
        if [ ! -d "$package" ]; then
          "$GITHUB_ACTION_PATH/dev" package
          mkdir "$package"
          cp "$GITHUB_ACTION_PATH"/build/specgate_*.deb "$package"
        fi
        sudo=$(command -v sudo || true)
        $sudo apt-get update -qq
        $sudo apt-get install -y -qq "$package"/*.deb

    - if: steps.source.outputs.key != '' && steps.package.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/specgate-package
        key: ${{ steps.source.outputs.key }}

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
      run: |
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
