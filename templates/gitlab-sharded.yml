# For an API whose contract tests are too slow for one job. Each side runs in four shards, and the
# gate's job merges and compares them. A missing shard makes it fail.
include:
  - local: .gitlab/specgate.yml

variables:
  SHARDS: .specgate/shards

specgate-shard:
  extends: .specgate
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  parallel:
    matrix:
      - SIDE: [base, head]
        SHARD: ["1", "2", "3", "4"]
  script:
    - |
      if [ "$SIDE" = base ]; then
        git checkout --quiet --detach "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
      fi
    # Exit code 1 says that a check failed. Whether that is new is for the next job to tell.
    - specgate test --shard "$SHARD/4" --record "$SHARDS/$SIDE-$SHARD.json" || [ $? = 1 ]
  artifacts:
    paths: [$SHARDS]

specgate:
  needs: [specgate-shard]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - specgate record "$SHARDS"/base-*.json --format json >.specgate/base.json
    - specgate record "$SHARDS"/head-*.json --format json >.specgate/head.json
    - >-
      specgate compare .specgate/base.json .specgate/head.json --comment
      --report junit=.specgate/junit.xml --report html=.specgate/report.html
    - >-
      specgate gate --staged --base "origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
      --report codequality=.specgate/code-quality.json
