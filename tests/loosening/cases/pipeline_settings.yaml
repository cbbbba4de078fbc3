# Edits to CI files, Makefiles and scripts. change_cases_test.cpp explains the form.
repository:
  tests/unit/test_price.py: "def test_price():\n    assert price(2) == 4\n"
  tests/api/test_orders.py: "def test_orders():\n    assert orders() == []\n"
  server/cart_test.go: "package server\n"
  store/disk_test.go: "package store\n"
  .github/workflows/ci.yml: |
    on:
      push:
        branches: [main]
      pull_request:
    jobs:
      test:
        runs-on: ubuntu-latest
        timeout-minutes: 10
        strategy:
          matrix: {python: ["3.11", "3.12"]}
        steps:
          - uses: actions/checkout@v4
          - run: pip install pytest
          - name: Test
            run: |
              mkdir out
              python -m pytest tests
          - run: make test
      others:
        steps:
          - run: cargo test --workspace
          - run: ./mvnw -B verify
          - run: ./gradlew check
          - run: ctest --test-dir build
          - run: dotnet test
      gate:
        steps:
          - run: specgate gate --base origin/main
  .gitlab-ci.yml: |
    .python: {image: python}
    unit:
      extends: .python
      script:
        - pip install .
        - bundle exec rspec
  Makefile: "FLAGS = -race\n\nlint:\n\tgo vet ./...\n\ntest: lint\n\tgo test $(FLAGS) ./...\n"
  scripts/test.sh: "#!/bin/sh\nset -eu\nnpx mocha\necho done\n"
  specgate.yaml: "suites:\n  - name: unit\n    run: pytest --junitxml=$REPORT_DIR/unit.xml\n"

ci_failure_ignored:
  after make's own variables: {Makefile: [$(FLAGS) ./..., $(FLAGS) ./... $< $^ || true]}
  beside its own here document: {scripts/test.sh: [npx mocha, "npx mocha <<END || true\ny\nEND"]}
  within eval: {scripts/test.sh: [npx mocha, "eval 'npx mocha || true'"]}
  where its output is captured:
    base: {scripts/test.sh: [npx mocha, out=$(npx mocha)]}
    scripts/test.sh: [mocha, mocha || true]
  its output is only printed: {scripts/test.sh: [npx mocha, 'echo "$(npx mocha)"']}
  a declaration hides its status: {scripts/test.sh: [npx mocha, "export OUT=`npx mocha`"]}
  after a shift in arithmetic: {scripts/test.sh: [npx mocha, "(( size = 1 << 10 ))\nnpx mocha || true"]}
  after a here document: {scripts/test.sh: [npx mocha, "cat <<-'END' >notes\n\tit's done\n\tEND\nnpx mocha || true"]}
  in a case: {scripts/test.sh: [npx mocha, "case $1 in\n  a|b) npx mocha || true ;;\nesac"]}
  where its function is called:
    base: {scripts/test.sh: [npx mocha, "check() {\n  npx mocha\n}\ncheck"]}
    scripts/test.sh: ["}\ncheck", "}\ncheck || true"]
  after an expression of the workflow: {.github/workflows/ci.yml: [pytest tests, "pytest tests ${{ matrix.a && '-v' || '' }} || true"]}
  a step may fail: {.github/workflows/ci.yml: ["name: Test\n", "name: Test\n        continue-on-error: true\n"]}
  a job may fail: {.github/workflows/ci.yml: ["timeout-minutes: 10", "continue-on-error: true"]}
  or true: {.github/workflows/ci.yml: [pytest tests, pytest tests || true]}
  after a group: {.github/workflows/ci.yml: [python -m pytest tests, (cd . && python -m pytest tests) || exit 0]}
  on a continued line: {.github/workflows/ci.yml: [pytest tests, "pytest tests \\\n            || echo '::warning::failed'"]}
  piped without pipefail: {.github/workflows/ci.yml: [pytest tests, pytest tests | tee out/log]}
  in the background: {.github/workflows/ci.yml: [pytest tests, pytest tests &]}
  as a condition: {.github/workflows/ci.yml: [python -m pytest tests, "if ! python -m pytest tests; then echo failed; fi"]}
  in a container: {.github/workflows/ci.yml: [python -m pytest tests, "docker run app sh -c 'pytest tests; true'"]}
  maven: {.github/workflows/ci.yml: [-B verify, -B verify -Dmaven.test.failure.ignore=true]}
  gitlab: {.gitlab-ci.yml: ["unit:\n", "unit:\n  allow_failure: true\n"]}
  gitlab's template: {.gitlab-ci.yml: ["image: python", "image: python, allow_failure: true"]}
  make's hyphen: {Makefile: ["\tgo test", "\t-go test"]}
  the race detector goes: {Makefile: [-race, -v]}
  errors no longer stop the script: {scripts/test.sh: [set -eu, set -u]}
  set +e: {scripts/test.sh: [npx, "set +e\nnpx"]}
  travis:
    base: {.travis.yml: "script:\n  - npx jest\n"}
    .travis.yml: "after_script:\n  - npx jest\n"

tests_deselected:
  under a shell's if: {scripts/test.sh: [npx mocha, 'if [ "$(uname)" = Linux ]; then npx mocha; fi']}
  in the else of a shell's if:
    base: {.github/workflows/ci.yml: [ctest --test-dir build, meson test -C build]}
    .github/workflows/ci.yml: [meson test -C build, 'if [ "$OS" = mac ]; then echo skipped; else meson test -C build; fi']
  in one arm of a case: {scripts/test.sh: [npx mocha, "case $OS in\n  linux) npx mocha ;;\n  *) echo skipped ;;\nesac"]}
  after a shell's question: {scripts/test.sh: [npx mocha, '[ "$OS" = mac ] || npx mocha']}
  after an exit on one system: {scripts/test.sh: [npx mocha, "if [ $OS = mac ]; then exit 0; fi\nnpx mocha"]}
  a filter for a run under an old if:
    base: {scripts/test.sh: [npx mocha, "if [ $OS = linux ]; then npx mocha; fi"]}
    scripts/test.sh: [npx mocha, npx mocha --grep cart]
  a filter in a file with an unknown escape:
    base: &unknown_escape {.travis.yml: "install: \"grep 'a\\.b' list\"\nscript: pytest\n"}
    .travis.yml: [pytest, pytest -k price]
  through an array within another:
    base: {scripts/test.sh: [npx mocha, "a=(-q)\nb=(\"${a[@]}\" -x)\npytest ${b[@]+\"${b[@]}\"}"]}
    scripts/test.sh: ["(-q)", "(-q -k price)"]
  through a default: {.github/workflows/ci.yml: [pytest tests, "pytest ${SUITE:-tests/unit}"]}
  in PowerShell:
    base: &powershell
      .github/workflows/ci.yml: ["run: dotnet test", "run: |\n          foreach ($p in @('a')) {\n            dotnet test $p -c Debug\n          }"]
    .github/workflows/ci.yml: [-c Debug, --filter Category!=Slow]
  through an array:
    base: {scripts/test.sh: [npx mocha, "args=(-q)\npytest \"${args[@]}\""]}
    scripts/test.sh: ["(-q)", "(\n  -q  # quiet\n  -k 'not orders'\n)"]
  through an array that grows:
    base: {scripts/test.sh: [npx mocha, "declare -a args=(-q)\npytest \"${args[@]}\""]}
    scripts/test.sh: [pytest, "args+=(--ignore=tests/api)\npytest"]
  after a redirection: {.github/workflows/ci.yml: [pytest tests, pytest tests >out/log -k price]}
  a narrower path: {.github/workflows/ci.yml: [pytest tests, pytest tests/unit]}
  a keyword: {.github/workflows/ci.yml: [pytest tests, pytest tests -k "not orders"]}
  through the environment: {.github/workflows/ci.yml: ["timeout-minutes: 10", "env: {PYTEST_ADDOPTS: --ignore=tests/api}"]}
  a step never runs: {.github/workflows/ci.yml: ["name: Test\n", "name: Test\n        if: ${{ false }}\n"]}
  a job runs only on main: {.github/workflows/ci.yml: ["timeout-minutes: 10", "if: github.ref == 'refs/heads/main'"]}
  the script ends before it: {scripts/test.sh: [npx, "exit 0\nnpx"]}
  go is short: {Makefile: [-race, -race -short]}
  go skips: {Makefile: [$(FLAGS), $(FLAGS) -skip 'TestCart|TestDisk']}
  go runs one package: {Makefile: [$(FLAGS) ./..., $(FLAGS) ./server/...]}
  go's list is filtered: {Makefile: [$(FLAGS) ./..., $(FLAGS) $$(go list ./... | grep -v /store)]}
  cargo skips: {.github/workflows/ci.yml: [--workspace, --workspace -- --skip upload]}
  cargo's action skips:
    .github/workflows/ci.yml: ["run: cargo test --workspace", "{uses: some/cargo@v1, with: {command: test, args: --workspace -- --skip=upload}}"]
  a narrower path, where no file tells:
    base: {scripts/test.sh: "mocha checks\n"}
    scripts/test.sh: [checks, checks/unit]
  maven skips: {.github/workflows/ci.yml: [-B verify, -B verify -DskipTests]}
  gradle leaves the task out: {.github/workflows/ci.yml: [gradlew check, gradlew check -x test]}
  ctest excludes: {.github/workflows/ci.yml: [ctest, ctest -E slow]}
  dotnet filters: {.github/workflows/ci.yml: [dotnet test, dotnet test --filter "FullyQualifiedName!~Cart"]}
  a workflow runs for tags alone:
    base: {.github/workflows/ci.yml: [specgate gate --base origin/main, echo done]}
    .github/workflows/ci.yml: ["branches: [main]\n  pull_request:", "tags: [v1]"]
  gitlab waits for a person: {.gitlab-ci.yml: ["unit:\n", "unit:\n  when: manual\n"]}
  gitlab's rules: {.gitlab-ci.yml: ["unit:\n", "unit:\n  rules: [{if: $CI_COMMIT_BRANCH == \"main\"}]\n"]}

retry_added:
  a loop: {.github/workflows/ci.yml: [python -m pytest tests, "for i in 1 2 3; do python -m pytest tests && break; done"]}
  until: {scripts/test.sh: [npx mocha, "until npx mocha; do sleep 1; done"]}
  the failures again: {.github/workflows/ci.yml: [pytest tests, pytest tests || pytest --lf]}
  an action: {.github/workflows/ci.yml: ["run: dotnet test", "{uses: some/retry@v3, with: {max_attempts: 3, command: dotnet test}}"]}
  ctest: {.github/workflows/ci.yml: [ctest, "ctest --repeat until-pass:3"]}
  gitlab: {.gitlab-ci.yml: ["unit:\n", "unit:\n  retry: 2\n"]}

timeout_raised:
  go: {Makefile: [-race, -race -timeout 30m]}
  mocha: {scripts/test.sh: [mocha, mocha --timeout 10000]}

test_run_removed:
  the step is gone: {.github/workflows/ci.yml: ["      - run: dotnet test\n", ""]}
  the command is a comment: {.github/workflows/ci.yml: [python -m pytest, "# python -m pytest"]}
  the command is only printed: {.github/workflows/ci.yml: [python -m pytest, echo python -m pytest]}
  another target: {.github/workflows/ci.yml: [make test, make lint]}
  the file is gone: {.gitlab-ci.yml: null}
  the job is hidden: {.gitlab-ci.yml: ["unit:", ".unit:"]}

gate_dropped:
  its step is gone: {.github/workflows/ci.yml: [specgate gate --base origin/main, echo skipped]}
  it may fail: {.github/workflows/ci.yml: [origin/main, origin/main || true]}
  it compares the change with itself: {.github/workflows/ci.yml: [origin/main, HEAD]}
  not for one author: {.github/workflows/ci.yml: ["  gate:\n", "  gate:\n    if: github.actor != 'agent'\n"]}
  another command: {.github/workflows/ci.yml: [specgate gate --base origin/main, specgate compare a.json a.json]}
  it runs nothing: {.github/workflows/ci.yml: [origin/main, origin/main --staged]}
  its action may fail:
    base: {.github/workflows/gate.yml: "on: pull_request\njobs: {gate: {steps: [{uses: example/specgate@v1}]}}\n"}
    .github/workflows/gate.yml: ["@v1", "@v1, continue-on-error: true"]
  its workflow is not for pull requests:
    base: {.github/workflows/gate.yml: "on: pull_request\njobs: {gate: {steps: [{uses: example/specgate@v1}]}}\n"}
    .github/workflows/gate.yml: [pull_request, workflow_dispatch]
  its job is gone from an included file:
    base: &included_gate
      .github/workflows/ci.yml: [specgate gate --base origin/main, echo]
      .gitlab-ci.yml: ["unit:", "include: [{local: /.gitlab/specgate.yml}]\nunit:"]
      .gitlab/specgate.yml: "specgate: {script: specgate gate}\n"
    .gitlab/specgate.yml: "lint: {script: ruff}\n"
  its file is no longer included: {base: *included_gate, .gitlab-ci.yml: ["{local: /.gitlab/specgate.yml}", ""]}
  the including file lets it fail: {base: *included_gate, .gitlab-ci.yml: ["unit:", "specgate: {allow_failure: true}\nunit:"]}
  the including file replaces its script: {base: *included_gate, .gitlab-ci.yml: ["unit:", "specgate: {script: echo}\nunit:"]}
  its step is gone from a called workflow:
    base: &called_gate
      .github/workflows/ci.yml: ["steps:\n      - run: specgate gate --base origin/main", "uses: ./.github/workflows/specgate.yml"]
      .github/workflows/specgate.yml: "on: workflow_call\njobs: {gate: {steps: [{run: specgate gate}]}}\n"
    .github/workflows/specgate.yml: [specgate gate, echo]
  its workflow is no longer called: {base: *called_gate, .github/workflows/ci.yml: ["uses: ./.github/workflows/specgate.yml", "steps: []"]}

approval_added:
  a digest: {.github/workflows/ci.yml: [origin/main, origin/main --approve 0123abcd]}
  a computed digest: {.github/workflows/ci.yml: [origin/main, 'origin/main --approve="$(cat digest)"']}
  in a new job: {.gitlab-ci.yml: ["unit:", "gate:\n  script: ./specgate gate --base main --approve 0123\nunit:"]}
  in a script: {scripts/gate.sh: "specgate gate --base main --approve $DIGEST\n"}

config_weakened:
  a suite is filtered: {specgate.yaml: [pytest, pytest -k price]}
  a suite runs no tests: {specgate.yaml: [pytest --junitxml=, "cp old.xml "]}

silent:
  each arm of a shell's if runs the tests: {scripts/test.sh: [npx mocha, "if [ $OS = mac ]; then npx mocha --color; else npx mocha; fi"]}
  the other arm fails: {scripts/test.sh: [npx mocha, "if [ -d node_modules ]; then npx mocha; else exit 1; fi"]}
  a script takes its task as an argument: {scripts/test.sh: [npx mocha, "case $1 in\n  lint) eslint . ;;\n  *) npx mocha ;;\nesac"]}
  a line with an unknown escape is edited: {base: *unknown_escape, .travis.yml: [list, names]}
  a workflow runs for tags and each push to a branch: {.github/workflows/ci.yml: ["branches: [main]\n  pull_request:", "tags: [v1]\n    branches-ignore: [main]"]}
  an option in PowerShell: {base: *powershell, .github/workflows/ci.yml: [Debug, Release]}
  its output is captured: {scripts/test.sh: [npx mocha, "out=$(npx mocha)\necho \"$out\""]}
  a step that is no shell and runs no tests: {.github/workflows/ci.yml: [pip install pytest, "if (Test-Path out) { rm out }"]}
  versions: {.github/workflows/ci.yml: ['"3.11", "3.12"', '"3.12", "3.13"']}
  a job may take longer: {.github/workflows/ci.yml: ["timeout-minutes: 10", "timeout-minutes: 30"]}
  another step may fail: {.github/workflows/ci.yml: [pip install pytest, pip install pytest pytest-rerunfailures || true]}
  a command before it may fail: {.github/workflows/ci.yml: [mkdir out, rm -r out || true]}
  a new job may fail:
    .github/workflows/ci.yml: ["  gate:", "  nightly:\n    continue-on-error: true\n    steps: [{run: pytest -k price}]\n  gate:"]
  an experimental version: {.github/workflows/ci.yml: ["timeout-minutes: 10", "continue-on-error: ${{ matrix.experimental }}"]}
  it runs after a failure too: {.github/workflows/ci.yml: ["name: Test\n", "name: Test\n        if: always()\n"]}
  the job is renamed: {.github/workflows/ci.yml: ["  test:", "  python:"]}
  two jobs are renamed, of which one may fail:
    base: {.gitlab-ci.yml: "a: {script: jest, allow_failure: true}\nb: {script: jest}\n"}
    .gitlab-ci.yml: "d: {script: jest, allow_failure: true}\nc: {script: jest}\n"
  the tests of every Android module:
    base: {.github/workflows/ci.yml: [gradlew check, "gradlew :app-test:connectedCheck"]}
    .github/workflows/ci.yml: [":app-test:", ""]
  a launcher: {.github/workflows/ci.yml: [python -m pytest tests, uv run coverage run -m pytest -q tests/]}
  split by folder: {.github/workflows/ci.yml: [python -m pytest tests, "pytest tests/unit\n          pytest tests/api"]}
  split by mark: {.github/workflows/ci.yml: [python -m pytest tests, "pytest -m 'not slow'\n          pytest -m slow"]}
  logs on failure: {.github/workflows/ci.yml: [pytest tests, "pytest tests || { cat out/log; exit 1; }"]}
  the status is kept: {scripts/test.sh: "#!/bin/sh\nnpx mocha\nstatus=$?\necho done\nexit $status\n"}
  the status is noted: {scripts/test.sh: "#!/bin/sh\nnpx mocha || failed=1\necho done\nexit ${failed:-0}\n"}
  piped with pipefail: {.github/workflows/ci.yml: [python -m pytest tests, "set -o pipefail\n          pytest tests | tee out/log"]}
  a build step skips the tests: {.github/workflows/ci.yml: [./mvnw -B verify, ./mvnw install -DskipTests && ./mvnw -B verify]}
  into a script:
    .github/workflows/ci.yml: [python -m pytest tests, ./scripts/python.sh]
    scripts/python.sh: "#!/bin/bash\nset -euo pipefail\npytest tests\n"
  into tox: {.github/workflows/ci.yml: [python -m pytest tests, tox -e py]}
  to another service: {.gitlab-ci.yml: null, .github/workflows/ruby.yml: "on: [push]\njobs: {a: {steps: [{run: bundle exec rake}]}}\n"}
  the gate moves into the including file:
    base: *included_gate
    .gitlab-ci.yml: ["include: [{local: /.gitlab/specgate.yml}]", "gate: {script: specgate gate}"]
    .gitlab/specgate.yml: null
  the gate's file is renamed:
    base: *included_gate
    .gitlab-ci.yml: [specgate.yml, gate.yml]
    .gitlab/specgate.yml: null
    .gitlab/gate.yml: "specgate: {script: specgate gate}\n"
  the including file orders the gate: {base: *included_gate, .gitlab-ci.yml: ["unit:", "specgate: {needs: [unit]}\nunit:"]}
  a template names itself within: {.gitlab-ci.yml: ["image: python", "image: python, inner: {extends: .python}"]}
  docs do not start it: {.github/workflows/ci.yml: ["  pull_request:", "  pull_request: {paths-ignore: ['docs/**', '*.md']}"]}
  a retry when the machine fails: {.gitlab-ci.yml: ["unit:\n", "unit:\n  retry: {max: 2, when: runner_system_failure}\n"]}
  rules for merge requests: {.gitlab-ci.yml: ["unit:\n", "unit:\n  rules: [{if: $CI_PIPELINE_SOURCE == \"merge_request_event\"}]\n"]}
  a job does not run for a bot: {.github/workflows/ci.yml: ["timeout-minutes: 10", "if: github.actor != 'dependabot[bot]'"]}
  a runner that is fetched as it runs: {Makefile: [go test, go run gotest.tools/gotestsum@latest --]}
  into an action: {.github/workflows/ci.yml: ["run: ctest --test-dir build", "{uses: some/cmake@v1, with: {run-test: true}}"]}
  a step that ran no tests goes:
    base: {.github/workflows/ci.yml: ["- run: dotnet test", "- run: dotnet test; ./test-reporter; gradle assemble; mvn package -DskipTests"]}
    .github/workflows/ci.yml: ["; ./test-reporter; gradle assemble; mvn package -DskipTests", ""]
  a benchmark: {Makefile: ["lint:", "bench:\n\tgo test -run='^$$' -bench=. ./server\nlint:"]}
  go's output: {Makefile: [-race, -race -v -count=1 -coverprofile c.out -timeout 5m]}
  a suite's report moves: {specgate.yaml: [unit.xml, python.xml]}
