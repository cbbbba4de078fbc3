// What each option on a runner's command line means.
#include "loosening/settings/rules/rule.h"

namespace specgate::inline loosening {

// "(?-i:...)" keeps a one-letter option apart from its capital.
const std::vector<SettingRule>& option_rules() {
    using enum SettingEffect;
    using enum ValueForm;
    static const std::vector<SettingRule> rules = {
        {"pytest", "--ignore|--ignore-glob|--deselect", skips_files},
        {"pytest unittest", "(?-i:-k)", picks_names, filter},
        {"pytest", "(?-i:-m)", picks_names, filter},
        {"pytest", "--co|--collect-?only|--setup-(only|plan)", stops_tests, when_on},
        {"pytest", "--reruns|--retries|--max-runs|--force-flaky", retries},
        {"pytest", "--timeout", timeout, seconds},
        {"pytest coverage", "--(cov-)?fail-under", coverage},
        {"pytest", "--snapshot-update|--force-regen|--suppress-.*-exit-code", ignores_failure,
         when_on},
        {"unittest", "--exclude-tag", skips_names},
        {"unittest", "--tag", picks_names},

        {"jest", "--(test|module)-?Path-?Ignore-?Patterns", skips_files},
        {"jest", "--test-?(Path-?Patterns?|Match|Regex)|--roots", picks_files},
        {"jest vitest", "(?-i:-t)|--test-?Name-?Pattern", picks_names, filter},
        {"jest vitest", "--test-?Timeout", timeout, one, 5000},
        {"jest vitest playwright", "--only-?(Changed|Failures)|--changed(Since)?|--list(Tests)?",
         stops_tests, when_on},
        {"jest vitest ava playwright",
         "(?-i:-u)|--update(-?Snapshots?)?|--pass-?With-?No-?Tests|--ignore-snapshots",
         ignores_failure, when_on},
        {"jest", "--testFailureExitCode", ignores_failure, when_off},
        {"vitest mocha", "--exclude|--ignore", skips_files},
        {"vitest", "--dir", picks_files},
        {"vitest mocha playwright", "--retry|--retries", retries},
        {"vitest nyc", "--(coverage\\.(thresholds\\.)?)?(lines|functions|branches|statements)",
         coverage},
        {"nyc", "--check-coverage", demands, when_on},
        {"mocha playwright", "(?-i:-g|-f)|--f?grep", picks_names, filter},
        {"mocha", "(?-i:-i)|--invert|--dry-run", stops_tests, when_on},
        {"mocha", "(?-i:-t)|--timeouts?", timeout, one, 2000},
        {"mocha", "--no-timeouts?|--pass-on-failing-test-suite", ignores_failure, when_on},
        {"mocha playwright", "--forbid-(only|pending)|--fail-on-flaky-tests", demands, when_on},
        {"mocha", "--recursive", demands, when_on},
        {"mocha cypress", "--spec", picks_files, list},
        {"ava", "(?-i:-m)|--match", picks_names, filter},
        {"ava", "(?-i:-T)|--timeout", timeout, one, 10000},
        {"playwright", "--grep-invert", skips_names, filter},
        {"playwright", "--timeout", timeout, one, 30000},
        {"node", "--test-name-pattern", picks_names, filter},
        {"node", "--test-skip-pattern", skips_names, filter},
        {"node", "--test-only", stops_tests, when_on},
        {"node", "--test-timeout", timeout},

        {"go", "--?run|--?focus", picks_names, filter},
        {"go", "--?skip", skips_names, filter},
        {"go", "--?short", stops_tests, when_on},
        {"go", "--?race", demands, when_on},
        {"go", "--?update", ignores_failure, when_on},
        {"go", "--?timeout", timeout, one, 600000},
        {"go", "--rerun-fails|--flake-attempts", retries},

        {"cargo", "--skip|--exclude", skips_names},
        {"cargo", "--no-run", stops_tests, when_on},
        {"cargo", "(?-i:-E|-p)|--filterset|--filter-expr|--package|--test", picks_names, filter},
        {"cargo", "--lib|--bins|--doc", picks_names, when_on},
        {"cargo", "--workspace|--all|--include-ignored", demands, when_on},
        {"cargo", "--retries", retries},
        {"cargo", "--fail-under(-\\w+)?", coverage},

        {"maven", R"(-Dskip(Tests|ITs)|-Dmaven\.test\.skip(\.exec)?)", stops_tests, when_on},
        {"maven", R"(-Dmaven\.test\.failure\.ignore|-DtestFailureIgnore|-fn|--fail-never)",
         ignores_failure, when_on},
        {"maven", R"(-D(\w+\.)?rerunFailingTestsCount)", retries},
        {"maven", R"(-D(it\.)?test)", picks_files, list},
        {"maven", R"(-Dsurefire\.excludes)", skips_files, list},
        {"maven", "-Dgroups", picks_names, filter},
        {"maven", "-DexcludedGroups", skips_names, filter},
        {"gradle", "-x|--exclude-task", skips_names},
        {"gradle", "--tests", picks_names},
        {"gradle", "--dry-run|--test-dry-run", stops_tests, when_on},

        {"ctest", "(?-i:-E|-LE)|--exclude-regex|--label-exclude", skips_names, filter},
        {"ctest", "(?-i:-R|-L)|--tests-regex|--label-regex", picks_names, filter},
        {"ctest", "(?-i:-N)|--show-only", stops_tests, when_on},
        {"ctest", "--repeat", retries},
        {"ctest", "--timeout", timeout, seconds},
        {"gtest ctest", "--gtest_filter", picks_names, filter},

        {"dotnet phpunit", "--filter|--group", picks_names, filter},
        {"dotnet", "--list-tests", stops_tests, when_on},
        {"dotnet", "--ignore-exit-code", ignores_failure, when_on},
        {"dotnet", "--retry-failed-tests", retries},
        {"dotnet", "--blame-hang-timeout", timeout},
        {"dotnet", "[-/]p:Threshold", coverage},
        {"phpunit", "--exclude-group", skips_names, filter},

        {"rspec", "(?-i:-t|-e)|--tag|--example", picks_names, filter},
        {"rspec", "--exclude-pattern", skips_files, list},
        {"rspec", "(?-i:-P)|--pattern", picks_files, list},
        {"rspec", "--dry-run|--only-failures", stops_tests, when_on},
        {"rspec", "--failure-exit-code", ignores_failure, when_off},

        {"specgate", "--approve", approves},
        {"specgate", "--only", picks_names},
        {"specgate", "--staged|--help|--install-only", stops_tests, when_on},
    };
    return rules;
}

}  // namespace specgate::inline loosening
