# Include this file in .gitlab-ci.yml. For the comment and for approval by label, give the project
# a masked variable GITLAB_TOKEN that holds an access token with the scope `api`.

# Only a merge request's own pipeline gates its merge. These rules bring the project's other jobs
# into that pipeline, and keep them from running twice.
workflow:
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH || $CI_COMMIT_REF_PROTECTED == "true"
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS && $CI_PIPELINE_SOURCE == "push"
      when: never
    - when: always

.specgate:
  # Or your own image, with what your service and tests need. It must have git and curl.
  image: buildpack-deps:bookworm-scm
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"   # the gate needs the merge base
    SPECGATE_HOST: https://github.com
    SPECGATE_SOURCE: YOUR_ORG/specgate@v0.1.0
    # SPECGATE_SHA256 pins the sum of the release's .tar.gz, and SPECGATE_DOWNLOAD_URL names a mirror.
  cache:
    # Protected branches have caches of their own, so no merge request writes their history.
    - key: specgate-history-$CI_COMMIT_REF_SLUG
      paths: [.specgate/history.db]
      when: always
  before_script:
    # Unless the image has specgate, it is downloaded. A merge request could plant one in a cache.
    - |
      if ! command -v specgate >/dev/null; then
        fail() { echo "specgate is not installed: $1" >&2; exit 2; }
        version=${SPECGATE_SOURCE##*@v}
        [ "$version" != "$SPECGATE_SOURCE" ] || fail "SPECGATE_SOURCE must end in a release, as in @v1.2.3"
        release=${SPECGATE_DOWNLOAD_URL:-$SPECGATE_HOST/${SPECGATE_SOURCE%@*}/releases/download}
        release=${release%/}/v$version
        folder=$(mktemp -d)
        case $(uname -sm) in
          "Linux x86_64") name=specgate-$version-linux-amd64 ;;
          "Linux aarch64") name=specgate-$version-linux-arm64 ;;
          *) fail "there is no binary for $(uname -sm), only for Linux on amd64 and arm64" ;;
        esac
        download() {
          curl --fail --silent --show-error --location --retry 3 --output "$folder/$1" --url "$release/$1" ||
            fail "$1 cannot be downloaded; check the version and SPECGATE_DOWNLOAD_URL"
        }
        download "$name.tar.gz"
        sums=${SPECGATE_SHA256:-}
        if [ -z "$sums" ]; then
          download SHA256SUMS
          sums=$(grep -F "$name.tar.gz" "$folder/SHA256SUMS") || fail "SHA256SUMS lacks $name.tar.gz"
        fi
        sum=$(sha256sum <"$folder/$name.tar.gz" | cut -c 1-64)
        echo "$sums" | grep -qiw "$sum" || fail "the SHA-256 of $name.tar.gz is $sum, and not $sums"
        tar -xzf "$folder/$name.tar.gz" -C "$folder" --no-same-owner "$name/bin/specgate"
        export PATH="$folder/$name/bin:$PATH"
      fi
    # The clone of a merge request lacks its target, and a fork's has another branch of that name.
    - |
      if [ -n "${CI_MERGE_REQUEST_IID:-}" ]; then
        target=$CI_MERGE_REQUEST_TARGET_BRANCH_NAME
        git -c credential.helper='!f() { echo username=gitlab-ci-token; echo "password=$CI_JOB_TOKEN"; }; f' \
          fetch --quiet "$CI_MERGE_REQUEST_PROJECT_URL.git" "+refs/heads/$target:refs/remotes/origin/$target"
      fi

specgate:
  extends: .specgate
  script:
    - >-
      specgate gate --comment --report junit=.specgate/junit.xml --report html=.specgate/report.html
      --report codequality=.specgate/code-quality.json
  artifacts:
    when: always
    expose_as: specgate report
    paths: [.specgate/report.html]
    reports:
      junit: .specgate/junit.xml
      codequality: .specgate/code-quality.json

# What is merged has been judged, and its approval is not known here, so this only reports.
specgate-history:
  extends: .specgate
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  allow_failure: true
  script:
    - specgate gate --report html=.specgate/report.html
  artifacts:
    when: always
    paths: [.specgate/report.html]
