# Include this file in .gitlab-ci.yml. For the comment and for approval by label, give the project
# a masked variable GITLAB_TOKEN that holds an access token with the scope `api`.

.specgate:
  image: debian:12   # or your own Debian or Ubuntu image, with what your service and tests need
  variables:
    GIT_DEPTH: "0"   # the gate needs the merge base
    SPECGATE_HOST: $CI_SERVER_URL
    SPECGATE_SOURCE: YOUR_ORG/specgate@main
  cache:
    # Protected branches have caches of their own, so no merge request writes their history.
    - key: specgate-history-$CI_COMMIT_REF_SLUG
      paths: [.specgate/history.db]
      when: always
    - key: specgate-package-$CI_JOB_NAME_SLUG
      paths: [.specgate/package]
      when: always
  before_script:
    # Unless the image has specgate, it is built once for each of its commits.
    - |
      if ! command -v specgate >/dev/null; then
        apt-get update -qq && apt-get install -y -qq ca-certificates git
        source=$(mktemp -d)
        git -C "$source" init --quiet
        git -C "$source" fetch --depth 1 "$SPECGATE_HOST/${SPECGATE_SOURCE%@*}.git" "${SPECGATE_SOURCE#*@}"
        git -C "$source" checkout --quiet FETCH_HEAD
        package=.specgate/package/$(git -C "$source" rev-parse HEAD).deb
        if [ ! -f "$package" ]; then
          "$source/dev" package
          rm -rf .specgate/package && install -D "$source"/build/specgate_*.deb "$package"
        fi
        apt-get install -y -qq "./$package"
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
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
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
