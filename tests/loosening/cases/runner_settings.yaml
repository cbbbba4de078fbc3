# Edits to the files that configure a runner. change_cases_test.cpp explains the form.
repository:
  tests/unit/test_price.py: "def test_price():\n    assert price(2) == 4\n"
  tests/test_orders.py: "def test_orders():\n    assert orders() == []\n"
  src/users.test.ts: "test('users', () => { expect(users()).toBe(1) })\n"
  src/slow/report.test.ts: "test('report', () => { expect(report()).toBe(1) })\n"
  src/test/java/shop/CartTest.java: "class CartTest {}\n"
  src/test/java/shop/StockTest.java: "class StockTest {}\n"
  spec/api/orders_spec.rb: "describe 'orders' do\nend\n"
  native/cart_test.cc: ""
  native/stock_test.cc: ""
  Shop.Tests/CartTests.cs: "class CartTests {}\n"
  pytest.ini: |
    [pytest]
    addopts = -ra --strict-markers -m "not slow" --cov=src --cov-fail-under=90
    testpaths = tests
    timeout = 30
    xfail_strict = true
  pyproject.toml: |
    [project]
    name = "shop"
    dependencies = ["requests>=2"]

    [tool.ruff]
    exclude = ["docs"]

    [tool.coverage.report]
    fail_under = 85
  tox.ini: |
    [testenv]
    deps = pytest
    commands =
        pytest {posargs}
  package.json: |
    {
      "name": "shop",
      "scripts": {
        "lint": "eslint .",
        "test": "jest --ci",
        "test:watch": "jest --watch"
      },
      "devDependencies": {"jest": "29", "vitest": "1", "mocha": "10"}
    }
  jest.config.js: |
    const SECOND = 1000;
    /** The team's defaults. */
    module.exports = {
      testMatch: ['**/*.test.ts'],
      testPathIgnorePatterns: ['/node_modules/'],
      testTimeout: 10 * SECOND,
      coverageThreshold: { global: { lines: 90, branches: 80 } },
    };
  vitest.config.ts: |
    import { defineConfig } from 'vitest/config'
    export default defineConfig({
      test: {
        globals: true,
        coverage: { exclude: ['src/gen/**'], thresholds: { lines: 90 } },
      },
    })
  playwright.config.ts: |
    export default defineConfig({
      retries: process.env.CI ? 1 : 0,
      forbidOnly: !!process.env.CI,
      expect: { timeout: 5_000 },
      webServer: { command: 'npm start', timeout: 60_000 },
      projects: [{ name: 'chromium' }],
    });
  .mocharc.yml: "timeout: 2000\nreporter: dot\n"
  pom.xml: |
    <project>
      <properties><java.version>17</java.version></properties>
      <build><plugins>
        <plugin><artifactId>maven-javadoc-plugin</artifactId><configuration></configuration></plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <configuration>
            <trimStackTrace>false</trimStackTrace>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>jacoco-maven-plugin</artifactId>
          <configuration><limits><limit><minimum>0.80</minimum></limit></limits></configuration>
        </plugin>
      </plugins></build>
    </project>
  build.gradle: |
    dependencies {
        testImplementation('org.junit:junit:5') { exclude group: 'org.old' }
    }
    test {
        useJUnitPlatform()
        timeout = Duration.ofSeconds(90)
    }
  native/CMakeLists.txt: |
    enable_testing()
    add_executable(shop_tests cart_test.cc stock_test.cc)
    add_test(NAME shop COMMAND shop_tests)
    set_tests_properties(shop PROPERTIES TIMEOUT 10)
  Cargo.toml: "[package]\nname = \"shop\"\n\n[lib]\npath = \"lib.rs\"\n"
  .config/nextest.toml: "[profile.ci]\nfail-fast = false\nslow-timeout = { period = \"30s\", terminate-after = 2 }\n"
  .rspec: "--require spec_helper\n--color\n"
  spec/spec_helper.rb: "SimpleCov.minimum_coverage 95\nRSpec.configure do |config|\n  config.order = :random\nend\n"
  ci.runsettings: "<RunSettings><RunConfiguration>\n<TestSessionTimeout>60000</TestSessionTimeout>\n</RunConfiguration></RunSettings>\n"
  codecov.yml: "coverage:\n  status:\n    project:\n      default: {target: 80%, threshold: 1%}\n"

tests_deselected:
  TOML after a literal string that ends in a backslash:
    pyproject.toml: ['["docs"]', "['build\\']\n[tool.pytest.ini_options]\naddopts = '--ignore=tests/unit'"]
  TOML with an escaped line end:
    pyproject.toml: ["[tool.ruff]", "[tool.pytest.ini_options]\naddopts = \"-q\\n--ignore=tests/unit\"\n[tool.ruff]"]
  TOML with dotted, quoted and inline keys:
    pyproject.toml: ["[project]", "tool.\"pytest\" = { ini_options.testpaths = [\"tests/\\u0075nit\"] }\n[project]"]
  arguments that no shell would take: {pytest.ini: [-ra, "-ra -W ignore:a(b);c --ignore=tests/unit"]}
  jest ignores through a list that grows:
    jest.config.js: "const ignored = ['/dist/'];\nif (CI) ignored.push('slow');\nmodule.exports = { testPathIgnorePatterns: ignored, testTimeout: 1e4, coverageThreshold: { global: { lines: 90, branches: 80 } } };\n"
  vitest excludes through a template:
    vitest.config.ts: "const dir = 'slow'\nexport default { test: { exclude: [`**/${dir}/**`], coverage: { thresholds: { lines: 90 } } } }\n"
  gradle in Kotlin skips a tag through a constant:
    build.gradle.kts: "val skipped = \"slow\"\ntasks.named<Test>(\"test\") {\n    useJUnitPlatform { excludeTags(skipped) }\n}\n"
  rake lists fewer files:
    base: {Rakefile: "Rake::TestTask.new do |t|\n  t.test_files = FileList['test/*.rb', 'spec/**/*_spec.rb']\nend\n"}
    Rakefile: [", 'spec/**/*_spec.rb'", ""]
  pytest ignores a file: {pytest.ini: [-ra, -ra --ignore=tests/test_orders.py]}
  pytest ignores a folder, after a space: {pytest.ini: [-ra, -ra --ignore tests/unit]}
  pytest deselects a test: {pytest.ini: [-ra, "-ra --deselect tests/test_orders.py::test_orders"]}
  pytest leaves out another mark: {pytest.ini: [not slow, not slow and not api]}
  pytest leaves out marks in brackets: {pytest.ini: [not slow, not (slow or api)]}
  pytest picks by keyword: {pytest.ini: [-ra, -ra -k price]}
  pytest after a no-break space: {pytest.ini: ["testpaths = tests", "testpaths\u00a0= tests/unit"]}
  pytest only collects: {pytest.ini: [-ra, -ra --collect-only]}
  pytest's paths are narrower: {pytest.ini: [testpaths = tests, testpaths = tests/unit]}
  pytest's file names are narrower: {pytest.ini: [timeout, "python_files = test_p*.py\ntimeout"]}
  pytest does not enter a folder: {pytest.ini: [timeout, "norecursedirs = .git unit\ntimeout"]}
  pytest in setup.cfg: {setup.cfg: "[tool:pytest]\naddopts =\n    -q\n    -k 'not orders'\n"}
  pytest in pyproject.toml:
    pyproject.toml: ["[tool.ruff]", "[tool.pytest.ini_options]\naddopts = [\n  \"-k\",\n  \"not orders\",\n]\n[tool.ruff]"]
  tox passes a filter: {tox.ini: ["{posargs}", "-k 'not orders' {posargs}"]}
  jest ignores a folder: {jest.config.js: ["'/node_modules/'", "'/node_modules/', '<rootDir>/src/slow/'"]}
  jest ignores by expression: {jest.config.js: ["'/node_modules/'", "'users\\\\.test\\\\.ts$'"]}
  jest matches less: {jest.config.js: ["**/*.test.ts", "**/slow/*.test.[jt]s?(x)"]}
  jest in package.json: {package.json: ['"name": "shop",', '"jest": {"testPathIgnorePatterns": ["users"]},']}
  a script picks one file: {package.json: [jest --ci, jest --ci src/users.test.ts]}
  a script picks by name: {package.json: [jest --ci, "jest --ci -t '^(?!.*report)'"]}
  vitest excludes: {vitest.config.ts: ["globals: true,", "exclude: [...configDefaults.exclude, '**/slow/**'],"]}
  playwright inverts a search: {playwright.config.ts: ["  expect:", "  grepInvert: /@flaky/,\n  expect:"]}
  mocha searches: {.mocharc.yml: ["reporter: dot", "grep: fast"]}
  maven skips by property: {pom.xml: [<java.version>, <skipTests>true</skipTests><java.version>]}
  maven excludes: {pom.xml: [<trimStackTrace>, <excludes><exclude>**/CartTest.java</exclude></excludes><trimStackTrace>]}
  maven includes less: {pom.xml: [<trimStackTrace>, <includes><include>**/Cart*.java</include></includes><trimStackTrace>]}
  maven excludes a group: {pom.xml: [<trimStackTrace>, <excludedGroups>slow</excludedGroups><trimStackTrace>]}
  gradle excludes a class: {build.gradle: [useJUnitPlatform(), "exclude '**/StockTest.class'"]}
  gradle excludes a tag: {build.gradle: [useJUnitPlatform(), "useJUnitPlatform { excludeTags 'slow' }"]}
  gradle filters: {build.gradle: [useJUnitPlatform(), "filter { excludeTestsMatching('*.CartTest') }"]}
  gradle disables the task: {build.gradle: ["test {", "test.enabled = false\ntest {"]}
  cmake disables a test: {native/CMakeLists.txt: [TIMEOUT 10, TIMEOUT 10 DISABLED TRUE]}
  cmake comments a test out: {native/CMakeLists.txt: [add_test, "# add_test"]}
  cmake no longer builds a test: {native/CMakeLists.txt: [" stock_test.cc", ""]}
  cargo builds no tests: {Cargo.toml: ["[lib]", "[lib]\ntest = false"]}
  nextest filters: {.config/nextest.toml: [fail-fast = false, "default-filter = 'not test(upload)'"]}
  rspec skips a tag: {.rspec: [--color, --tag ~slow]}
  rspec excludes files: {.rspec: [--color, "--exclude-pattern 'spec/api/**/*_spec.rb'"]}
  rspec's helper skips a tag: {spec/spec_helper.rb: ["config.order = :random", "config.filter_run_excluding slow: true"]}
  runsettings filter: {ci.runsettings: [<TestSession, "<TestCaseFilter>Category!=Slow</TestCaseFilter>\n<TestSession"]}
  a project removes a test's source:
    base: {Shop.Tests/Shop.Tests.csproj: "<Project></Project>", Shop.Tests/Api/TaxTests.cs: "class A {}"}
    Shop.Tests/Shop.Tests.csproj: "<Project><ItemGroup><Compile Remove='Api\\TaxTests.cs'/></ItemGroup></Project>"

ci_failure_ignored:
  or true: {package.json: [jest --ci, jest --ci || true]}
  or echo: {package.json: [jest --ci, jest --ci || echo failed]}
  exit 0 after it: {package.json: [jest --ci, jest --ci; exit 0]}
  piped away: {package.json: [jest --ci, jest --ci 2>&1 | tee log]}
  in a new script that is called: {package.json: ['"jest --ci"', '"npm run all", "all": "jest --ci || :"']}
  snapshots are rewritten: {package.json: [jest --ci, jest --ci -u]}
  an unexpected pass is allowed: {pytest.ini: [xfail_strict = true, xfail_strict = false]}
  tox's hyphen: {tox.ini: ["    pytest {", "    - pytest {"]}
  tox ignores the outcome: {tox.ini: [deps, "ignore_outcome = true\ndeps"]}
  playwright allows only: {playwright.config.ts: ["!!process.env.CI", "false"]}
  maven: {pom.xml: [<trimStackTrace>, <testFailureIgnore>true</testFailureIgnore><trimStackTrace>]}
  gradle: {build.gradle: [useJUnitPlatform(), ignoreFailures = true]}
  gradle in Kotlin: {build.gradle.kts: "tasks.withType<Test> {\n    ignoreFailures = true\n}\n"}
  gradle by the task's name: {build.gradle: ["test {", "tasks.named('test') {\n    ignoreFailures true"]}
  cmake expects failure: {native/CMakeLists.txt: [TIMEOUT 10, TIMEOUT 10 WILL_FAIL ON]}
  codecov only informs: {codecov.yml: ["threshold: 1%", "threshold: 1%, informational: true"]}

retry_added:
  gradle through an extra property: {build.gradle: ["test {", "ext { tries = 0 }\next.more = 2\ntest {\n    retry { maxRetries = tries + more }"]}
  vitest through a spread constant:
    vitest.config.ts: ["export default defineConfig({\n  test: {", "const shared = { retry: 3 }\nexport default defineConfig({\n  test: { ...shared,"]
  vitest with quoted keys: {vitest.config.ts: ["globals: true", "'retry': 2"]}
  playwright from the environment: {playwright.config.ts: ["process.env.CI ? 1 : 0", "parseInt(process.env.TRIES ?? '4', 10)"]}
  gradle through a constant: {build.gradle: ["test {", "def tries = 2 * 2\ntest {\n    retry { maxRetries = tries }"]}
  rspec through a constant: {spec/spec_helper.rb: ["RSpec.configure do |config|", "TRIES = 3\nRSpec.configure do |config|\n  config.default_retry_count = TRIES"]}
  jenkins:
    base: {Jenkinsfile: "pipeline { stages { stage('Test') { steps {\n  sh 'pytest'\n} } } }\n"}
    Jenkinsfile: ["sh 'pytest'", "retry(3) { sh(script: 'pytest') }"]
  pytest: {pytest.ini: [-ra, -ra --reruns 3]}
  run twice: {package.json: [jest --ci, jest --ci || jest --ci]}
  jest's set-up: {jest.setup.js: "jest.retryTimes(3);\n"}
  vitest: {vitest.config.ts: ["globals: true", "retry: 2"]}
  playwright in CI: {playwright.config.ts: ["? 1 :", "? 3 :"]}
  mocha: {.mocharc.yml: ["reporter: dot", "retries: 2"]}
  maven: {pom.xml: [<trimStackTrace>, <rerunFailingTestsCount>2</rerunFailingTestsCount><trimStackTrace>]}
  gradle: {build.gradle: [useJUnitPlatform(), "retry { maxRetries.set(3) }"]}
  nextest: {.config/nextest.toml: [fail-fast = false, "retries = { backoff = \"fixed\", count = 2 }"]}
  rspec: {spec/spec_helper.rb: ["config.order = :random", "config.default_retry_count = 3"]}

timeout_raised:
  vitest through an enumeration and a table:
    base: {vitest.config.ts: "enum Limit { Ci = 6000 }\nconst limits = { ci: Limit.Ci, local: 1 }\nexport = { test: { testTimeout: limits[env] } }\n"}
    vitest.config.ts: ["6000", "7000"]
  vitest through a product with brackets: {vitest.config.ts: ["globals: true", "testTimeout: (2 * 60) * 1000"]}
  vitest through a typed constant:
    base: {vitest.config.ts: "const limit: number = 5000\nexport default { test: { testTimeout: limit } } satisfies Config\n"}
    vitest.config.ts: ["5000", "60000"]
  vitest through a function and a member:
    base: {vitest.config.ts: "const limits = { ci: 1 }\nexport default () => ({ test: { testTimeout: minutes(limits.ci) } })\nfunction minutes(n) { return n * 60e3 }\n"}
    vitest.config.ts: ["ci: 1", "ci: 2"]
  vitest through a shorthand that was taken apart:
    base: {vitest.config.ts: "const { testTimeout } = { testTimeout: 6000 }\nexport default { test: { testTimeout } }\n"}
    vitest.config.ts: ["6000", "7000"]
  gradle in days: {build.gradle: [ofSeconds(90), ofDays(1)]}
  pytest: {pytest.ini: [timeout = 30, timeout = 300]}
  pytest has none: {pytest.ini: ["timeout = 30\n", ""]}
  pytest's command overrides its file: {tox.ini: ["{posargs}", "--timeout=600"]}
  jest through a constant: {jest.config.js: [SECOND = 1000, SECOND = 5000]}
  vitest above its default: {vitest.config.ts: ["globals: true", "testTimeout: 20_000"]}
  playwright's expectations: {playwright.config.ts: [5_000, 15_000]}
  mocha in another unit: {.mocharc.yml: ["2000", 5s]}
  mocha has none: {.mocharc.yml: ["2000", "0"]}
  ava: {package.json: ['"name": "shop",', '"ava": {"timeout": "2m"},']}
  gradle in another unit: {build.gradle: [ofSeconds(90), ofMinutes(5)]}
  cmake: {native/CMakeLists.txt: [TIMEOUT 10, TIMEOUT 100]}
  nextest: {.config/nextest.toml: [30s, 2m]}
  runsettings: {ci.runsettings: ["60000", "600000"]}

coverage_lowered:
  jest through an object:
    base: {jest.config.js: "const floor = { lines: 90 };\nmodule.exports = { coverageThreshold: { global: floor } };\n"}
    jest.config.js: ["90", "10"]
  pytest-cov: {pytest.ini: [under=90, under=60]}
  coverage.py: {pyproject.toml: [= 85, = 50]}
  coverage.py has none: {pyproject.toml: [fail_under = 85, ""]}
  jest: {jest.config.js: ["branches: 80", "branches: 70"]}
  vitest: {vitest.config.ts: ["lines: 90", "lines: 75"]}
  jacoco: {pom.xml: ["0.80", "0.5"]}
  simplecov: {spec/spec_helper.rb: ["95", "80"]}
  codecov: {codecov.yml: [80%, 70%]}

test_run_removed:
  the script only prints: {package.json: [jest --ci, echo ok]}
  the script is gone: {package.json: ['"test": "jest --ci",', ""]}
  the real script has another name: {package.json: ['"jest --ci"', '"true", "test:real": "jest --ci"']}

silent:
  a constant is extracted:
    base: {jest.config.js: "module.exports = { coverageThreshold: { global: { lines: 90 } } };\n"}
    jest.config.js: "const floor = { lines: 90 };\nconst config = { coverageThreshold: { global: floor } };\nmodule.exports = config;\n"
  a product is written out: {jest.config.js: ["10 * SECOND", "10_000"]}
  a later key overrides a spread one:
    vitest.config.ts: ["export default defineConfig({\n  test: {", "const shared = { retry: 3 }\nexport default defineConfig({\n  test: { ...shared, retry: 0,"]
  a constant is named like a setting:
    playwright.config.ts: "const timeout = 90_000\nexport default { forbidOnly: true, webServer: { timeout } }\n"
  a new gradle task in Kotlin:
    base: {build.gradle.kts: "plugins { java }\n"}
    build.gradle.kts: "val slow by tasks.registering(Test::class) {\n    useJUnitPlatform { includeTags(\"slow\") }\n}\n"
  a new gradle task in a block, after a late import:
    base: {build.gradle.kts: "plugins { java }\n"}
    build.gradle.kts: "plugins { java }\nimport a.b\ntasks {\n    val again by registering(Test::class) {\n        enabled = false\n    }\n}\n"
  a new gradle task in the old form: {build.gradle: ["test {", "task slowTest(type: Test) {\n  ignoreFailures = true\n}\ntest {"]}
  a dependency: {pyproject.toml: [">=2", ">=3"], package.json: ['"29"', '"30"'], pom.xml: ["17", "21"]}
  a linter leaves out the tests: {pyproject.toml: ['"docs"', '"docs", "tests"'], package.json: [eslint ., eslint . || true]}
  output options: {pytest.ini: [-ra, -ra -vv -x --durations 5 --junitxml tests/report.xml -n 4]}
  a mark runs again: {pytest.ini: ['-m "not slow" ', ""]}
  more paths: {pytest.ini: [testpaths = tests, testpaths = tests docs]}
  folders without tests: {pytest.ini: [timeout, "norecursedirs = .git build node_modules\ntimeout"]}
  a new test is left to another run: {pytest.ini: [-ra, -ra --ignore=tests/load], tests/load/test_load.py: ""}
  stricter: {pytest.ini: [timeout = 30, timeout = 10], pyproject.toml: ["85", "95"], playwright.config.ts: ["? 1", "? 0"]}
  from pytest.ini into pyproject.toml:
    pytest.ini: null
    pyproject.toml:
      - "[tool.ruff]"
      - |
        [tool.pytest.ini_options]
        addopts = ["-ra", "-m", "not slow", "--cov-fail-under=90"]
        testpaths = ["tests"]
        timeout = 30
        xfail_strict = true
        [tool.ruff]
  from a file into the command: {pytest.ini: ['-m "not slow" ', ""], tox.ini: ["{posargs}", "-m 'not slow'"]}
  a threshold moves and rises: {pytest.ini: [" --cov-fail-under=90", ""], pyproject.toml: ["85", "92"]}
  a new tox environment: {tox.ini: ["[testenv]", "[testenv:quick]\nignore_outcome = true\ncommands = pytest -k price\n[testenv]"]}
  a pattern is reworded: {jest.config.js: ["**/*.test.ts", "<rootDir>/src/**/*.{test,spec}.{js,ts}"]}
  build output is ignored: {jest.config.js: ["'/node_modules/'", "'/node_modules/', '/dist/'"]}
  a comment: {jest.config.js: ["  testTimeout", "  // testPathIgnorePatterns: ['users'],\n  testTimeout"]}
  a new script for convenience: {package.json: ['"lint"', '"test:one": "jest -t users || true", "lint"']}
  a script for convenience goes: {package.json: [",\n    \"test:watch\": \"jest --watch\"", ""]}
  the script is split: {package.json: ['"jest --ci"', '"npm run a && npm run b", "a": "jest src/slow", "b": "jest users"']}
  a step before it: {package.json: [jest --ci, tsc && cross-env TZ=UTC jest --ci --coverage]}
  the value of an unknown option: {package.json: [jest --ci, jest --ci nightly]}
  a check of types is renamed:
    base: {package.json: ['"jest --ci"', '"jest --ci && npm run test:typescript"']}
    package.json: ["test:typescript", "test:types"]
  another runner: {package.json: [jest --ci, vitest run]}
  less is measured: {vitest.config.ts: ["'src/gen/**'", "'src/gen/**', '**/*.test.ts'"]}
  the server may start slowly: {playwright.config.ts: [60_000, 120_000]}
  a new browser: {playwright.config.ts: ["{ name: 'chromium' }", "{ name: 'chromium' }, { name: 'setup', testMatch: /setup\\.ts/ }"]}
  a runner comes with its config: {cypress.config.js: "module.exports = { retries: 2 }\n"}
  a new module: {billing/pom.xml: "<project><properties><skipTests>true</skipTests></properties></project>"}
  another plugin is skipped: {pom.xml: [<configuration></configuration>, <configuration><skip>true</skip></configuration>]}
  a profile that must be asked for:
    pom.xml: [<build>, <profiles><profile><id>fast</id><properties><skipTests>true</skipTests></properties></profile></profiles><build>]
  a dependency is excluded: {build.gradle: ["org.old'", "org.test'"]}
  a new gradle task: {build.gradle: ["test {", "tasks.register('slowTest', Test) {\n  useJUnitPlatform { includeTags 'slow' }\n}\ntest {"]}
  a new cmake test that must fail:
    native/CMakeLists.txt: [add_test, "add_test(NAME usage COMMAND x)\nset_tests_properties(usage PROPERTIES WILL_FAIL TRUE)\nadd_test"]
  a source goes with its file: {native/CMakeLists.txt: [" stock_test.cc", ""], native/stock_test.cc: null}
  cmake discovers the tests:
    native/CMakeLists.txt: ["add_test(NAME shop COMMAND shop_tests)", "gtest_discover_tests(shop_tests)"]
  rspec's format: {.rspec: [--color, --format documentation]}
