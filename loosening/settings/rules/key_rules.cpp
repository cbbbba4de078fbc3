// What each key in a tool's own files means.
#include "loosening/settings/rules/rule.h"

namespace specgate::inline loosening {
namespace {

using enum SettingEffect;
using enum ValueForm;
using Rules = std::vector<SettingRule>;

Rules python_rules() {
    const std::string pytest = R"((tool:)?pytest(\.ini_options)?\.)";
    return {
        {"pytest", pytest + "addopts", demands, arguments},
        {"pytest", pytest + "(testpaths|python_files)", picks_files, list},
        {"pytest", pytest + "norecursedirs", skips_files, list},
        {"pytest", pytest + "python_(functions|classes)", picks_names, list},
        {"pytest", pytest + "reruns", retries},
        {"pytest", pytest + "(session_)?timeout", timeout, seconds},
        {"pytest", pytest + "(xfail_strict|strict_xfail)", demands, when_on},
        {"coverage", "fail_under", coverage},
        {"tox", R"((testenv[^.]*|env_run_base)\.ignore_outcome)", ignores_failure, when_on},
        {"tox", R"(testenv.*\.commands|scripts\.[\w:-]+)", demands, script},
    };
}

Rules javascript_rules() {
    return {
        {"npm", R"(^scripts\..+)", demands, script},
        {"jest", "(test|module)PathIgnorePatterns", skips_files},
        {"jest", R"((?<!projects\.)(testMatch|testRegex|roots))", picks_files},
        {"jest", "testTimeout|jest\\.setTimeout", timeout, one, 5000},
        {"jest", "jest\\.retryTimes", retries},
        {"jest vitest", "testNamePattern", picks_names, filter},
        {"jest vitest", "passWithNoTests|dangerouslyIgnoreUnhandledErrors", ignores_failure,
         when_on},
        {"jest", "testFailureExitCode", ignores_failure, when_off},
        {"jest", R"(coverageThreshold\..+)", coverage},
        {"vitest", R"(test\.exclude)", skips_files},
        {"vitest", R"((?<!projects\.)test\.(include|dir))", picks_files},
        {"vitest", R"(test\.retry(\.count)?)", retries},
        {"vitest", R"(test\.testTimeout)", timeout, one, 5000},
        {"vitest", R"(test\.update)", ignores_failure, when_on},
        {"vitest", R"(coverage\.(thresholds\..*)?(lines|functions|branches|statements))", coverage},
        {"mocha", "ignore|exclude", skips_files},
        {"mocha", "spec", picks_files},
        {"mocha playwright", R"((?<!projects\.)f?grep)", picks_names, filter},
        {"mocha", "invert", stops_tests, when_on},
        {"mocha", "timeouts?", timeout, one, 2000},
        {"mocha", "dry-?run|pass-?on-?failing-?test-?suite", ignores_failure, when_on},
        {"mocha playwright", "forbid-?(only|pending)|check-?leaks|failOnFlakyTests", demands,
         when_on},
        {"mocha playwright cypress", R"(retries(\.runMode)?)", retries},
        {"ava", "files", picks_files},
        {"ava", "match", picks_names, filter},
        {"ava", "timeout", timeout, one, 10000},
        {"ava", "failWithoutAssertions", ignores_failure, when_off},
        {"playwright", R"((?<!projects\.)(testDir|testMatch))", picks_files},
        {"playwright", "testIgnore", skips_files},
        {"playwright", "grepInvert", skips_names, filter},
        {"playwright", R"(expect\.timeout)", timeout, one, 5000},
        {"playwright", R"((?<!webServer\.)timeout)", timeout, one, 30000},
        {"playwright", "actionTimeout|navigationTimeout", timeout},
        {"playwright", R"(maxDiffPixels|maxDiffPixelRatio)", tolerance},
        {"playwright", "ignoreSnapshots", ignores_failure, when_on},
        {"cypress", "excludeSpecPattern", skips_files},
        {"cypress", "specPattern", picks_files},
        {"cypress", "defaultCommandTimeout", timeout, one, 4000},
        {"nyc", "lines|functions|branches|statements", coverage},
        {"nyc", "check-?coverage", demands, when_on},
    };
}

Rules jvm_rules() {
    const std::string plugin = R"(maven-(surefire|failsafe)-plugin\..*configuration\.)";
    const std::string own = plugin + R"(|properties\.(surefire\.|failsafe\.)?)";
    const std::string task = R"(\w*test\w*(\.configure|\.configureEach)?\.)";
    const std::string adder = R"((\.set|\.add)?)";
    return {
        {"maven", "(" + own + R"()(skipTests|skipITs|skipExec|maven\.test\.skip))", stops_tests,
         when_on},
        {"maven", plugin + "skip", stops_tests, when_on},
        {"maven", R"(testFailureIgnore|maven\.test\.failure\.ignore)", ignores_failure, when_on},
        {"maven", "(" + own + ")rerunFailingTestsCount", retries},
        {"maven", plugin + R"(excludes(\.exclude)?|testExcludes\.\w+)", skips_files, list},
        {"maven", plugin + R"((includes(\.include)?|test))", picks_files, list},
        {"maven", "(" + own + ")excludedGroups", skips_names, filter},
        {"maven", "(" + own + ")groups", picks_names, filter},
        {"maven", plugin + R"(\w+TimeoutInSeconds)", timeout, seconds},
        {"maven gradle", R"(limits?\.minimum|(mutation|coverage)Threshold|minBound)", coverage},
        {"maven", R"(jacoco-maven-plugin\..*haltOnFailure)", ignores_failure, when_off},
        {"gradle", task + "(enabled|isEnabled|onlyIf)", stops_tests, when_off},
        {"gradle", task + "(ignoreFailures|setIgnoreFailures)", ignores_failure, when_on},
        {"gradle", task + "excludes?", skips_files},
        {"gradle", task + "includes?", picks_files},
        {"gradle", "exclude(Tags|Groups|Categories|TestsMatching|Test)", skips_names, filter},
        {"gradle", "include(Tags|Groups|Categories|TestsMatching|Test)", picks_names, filter},
        {"gradle", R"((test)?retry\.maxRetries)" + adder, retries},
        {"gradle", "failOnPassedAfterRetry" + adder, demands, when_on},
        {"gradle", task + "timeout" + adder + R"(\.(java\.time\.)?Duration\.of\w+)", timeout},
        {"junit", R"(timeout(\.\w+)*\.default)", timeout, seconds},
        {"testng", R"(exclude\.name)", skips_names},
        {"testng", R"((class|package)\.name)", registers},
        {"testng", R"(test\.enabled)", stops_tests, when_off},
        {"testng", "time-out", timeout},
        {"jenkins", "(sh|bat)(\\.script)?", demands, script},
    };
}

Rules other_rules() {
    return {
        {"cmake", R"(add_(\w+_)?g?test|\w+_(discover|add)_tests|enable_testing)", registers},
        {"cmake",
         R"(add_subdirectory|(add_executable|target_sources|set|list)\.(argument|PRIVATE|\w*(SOURCES|SRCS|TESTS)))",
         registers},
        {"cmake", "DISABLED", stops_tests, when_on},
        {"cmake", R"(set\.(\w*_)?(BUILD|ENABLE)_TEST(S|ING))", stops_tests, when_off},
        {"cmake", "WILL_FAIL|SKIP_RETURN_CODE|SKIP_REGULAR_EXPRESSION", ignores_failure, when_on},
        {"cmake", R"(\w*(test|set_propert)\w*\.TIMEOUT|set\.(CTEST_TEST|DART_TESTING)_TIMEOUT)",
         timeout, seconds},
        {"cmake", "TEST_FILTER", picks_names, filter},
        {"cmake", "CTEST_CUSTOM_TESTS_IGNORE", skips_names, list},
        {"cmake", R"(filter\.exclude\.(name|label))", skips_names, filter},
        {"cmake", R"(filter\.include\.(name|label))", picks_names, filter},
        {"cmake", R"(execution\.repeat\.count)", retries},
        {"cmake", R"(execution\.timeout)", timeout, seconds},
        {"cargo", R"(^(package\.autotests|(lib|test)\.test|lib\.doctest))", stops_tests, when_off},
        {"cargo", R"(retries(\.count)?)", retries},
        {"cargo", R"(slow-timeout\.period|global-timeout)", timeout},
        {"cargo", R"(slow-timeout\.terminate-after)", timeout},
        {"cargo", "default-filter", picks_names, filter},
        {"rspec", R"(filter_run_excluding(\.\w+)?)", skips_names},
        {"rspec", "exclude_pattern", skips_files, list},
        {"rspec", R"(\w\.(pattern|test_files\.FileList))", picks_files, list},
        {"rspec", "rspec_opts", demands, arguments},
        {"rspec", "default_retry_count|retry", retries},
        {"rspec", "fail_on_error|failure_exit_code", ignores_failure, when_off},
        {"rspec", "default_max_wait_time", timeout, seconds, 2000},
        {"rspec", R"(minimum_coverage(_by_file)?(\.\w+)?)", coverage},
        {"dotnet", "(VSTest)?TestCaseFilter|NUnit\\.Where", picks_names, filter},
        {"dotnet", "TestSessionTimeout|TestTimeout|DefaultTimeout", timeout},
        {"dotnet", "IsTestProject", stops_tests, when_off},
        {"dotnet", R"(Compile\.Remove)", skips_files, list},
        {"dotnet", "TreatNoTestsAsError|MapInconclusiveToFailed|failSkips", demands, when_on},
        {"dotnet", R"(PropertyGroup\.Threshold)", coverage},
        {"phpunit", R"(testsuite\.exclude)", skips_files},
        {"phpunit", R"(testsuite\.(directory|file))", picks_files},
        {"phpunit", R"(groups\.exclude\.group)", skips_names},
        {"codecov", R"(status\..*target)", coverage},
        {"codecov", R"(status\..*threshold)", tolerance},
        {"codecov", R"(status\..*informational)", ignores_failure, when_on},
    };
}

}  // namespace

const std::vector<SettingRule>& key_rules() {
    static const Rules rules = [] {
        Rules all;
        for (const Rules& part : {python_rules(), javascript_rules(), jvm_rules(), other_rules()}) {
            all.insert(all.end(), part.begin(), part.end());
        }
        return all;
    }();
    return rules;
}

}  // namespace specgate::inline loosening
