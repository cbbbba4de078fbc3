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
        fail() { echo "specgate is not installed: $1" >&2; exit 2; }
        version=${SPECGATE_VERSION#v}
        release=${SPECGATE_DOWNLOAD_URL:-$GITHUB_SERVER_URL/$SPECGATE_SOURCE/releases/download}
        release=${release%/}/v$version
        folder=$(mktemp -d "$RUNNER_TEMP/specgate-program-XXXXXX")
        case $(uname -sm) in
          "Linux x86_64") name=specgate-$version-linux-amd64 ;;
          "Linux aarch64") name=specgate-$version-linux-arm64 ;;
          *) fail "there is no binary for $(uname -sm), only for Linux on amd64 and arm64" ;;
        esac
        download() {
          curl --fail --silent --show-error --location --retry 3 --output "$folder/$1" --url "$release/$1" ||
            fail "$1 cannot be downloaded; check the version and the input download-url"
        }
        download "$name.tar.gz"
        sums=$SPECGATE_SHA256
        if [ -z "$sums" ]; then
          download SHA256SUMS
          sums=$(grep -F "$name.tar.gz" "$folder/SHA256SUMS") || fail "SHA256SUMS lacks $name.tar.gz"
        fi
        sum=$(sha256sum <"$folder/$name.tar.gz" | cut -c 1-64)
        echo "$sums" | grep -qiw "$sum" || fail "the SHA-256 of $name.tar.gz is $sum, and not $sums"
        tar -xzf "$folder/$name.tar.gz" -C "$folder" --no-same-owner "$name/bin/specgate"
        echo "$folder/$name/bin" >>"$GITHUB_PATH"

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
