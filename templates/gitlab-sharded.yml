# For an API whose contract tests are too slow for one job. Each side runs in four shards, and the
# gate's job judges the change on their records. A missing shard makes it fail.
include:
  - local: .gitlab/specgate.yml

specgate-shard:
  extends: .specgate
  parallel:
    matrix:
      - SIDE: [base, head]
        SHARD: ["1", "2", "3", "4"]
  script:
    - |
      if [ "$SIDE" = base ]; then
        target=origin/${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:-$CI_DEFAULT_BRANCH}
        git checkout --quiet --detach "$(git merge-base "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$target}" HEAD)"
      fi
    # Exit code 1 says that a check failed. Whether that is new is for the next job to tell.
    - specgate test --shard "$SHARD/4" --record ".specgate/shards/$SIDE/$SHARD.json" || [ $? = 1 ]
  artifacts:
    paths: [.specgate/shards]

specgate:
  needs: [specgate-shard]
  script:
    - >-
      specgate gate --comment --base-record .specgate/shards/base --head-record .specgate/shards/head
      --report junit=.specgate/junit.xml --report html=.specgate/report.html
      --report codequality=.specgate/code-quality.json
