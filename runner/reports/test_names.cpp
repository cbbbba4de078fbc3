#include "runner/reports/test_names.h"

#include <algorithm>

#include "runner/namesakes.h"
#include "runner/volatile_text.h"
#include "support/digest.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate {
namespace {

// A short password, such as "postgres", is also a word in the names of tests.
constexpr size_t min_secret_in_id = 16;

bool is_absolute_file(std::string_view text) {
    return text.starts_with('/') && is_source_file(text);
}

// A short root, such as /app, is also the start of routes and of other paths.
std::string replace_root(std::string text, const std::string& root, std::string_view by) {
    const bool is_distinct = std::ranges::count(root, '/') > 1;
    return is_distinct ? replace_all(std::move(text), root + "/", by) : text;
}

std::string exact_part(const std::string& text, const std::string& root) {
    std::string part = repair_utf8(trim(text));
    if (is_source_file(part)) {
        std::ranges::replace(part, '\\', '/');
    }
    return replace_root(std::move(part), root, std::string(folder_mask) + "/");
}

// Many runners say a suite's name again in the class, and the class in the name.
bool is_repeated_in(std::string_view group, std::string_view next) {
    return next.starts_with(group) &&
           (next.size() == group.size() || next[group.size()] == '.' || next[group.size()] == ' ');
}

std::vector<std::string> exact_parts(const ReportedTest& test, const std::string& root) {
    std::vector<std::string> parts;
    const auto add = [&](const std::string& text) {
        std::string part = exact_part(text, root);
        if (!parts.empty() && is_repeated_in(parts.back(), part)) {
            parts.pop_back();
        }
        if (!part.empty()) {
            parts.push_back(std::move(part));
        }
    };
    std::ranges::for_each(test.groups, add);
    add(test.name);
    return parts;
}

std::string stable_part(const std::string& part) {
    // Only here is it known where a path ends, so only here may it hold spaces.
    const bool is_file = is_absolute_file(part) && !contains(part, "://");
    return mask_volatile(is_file ? std::string(folder_mask) + part.substr(part.rfind('/')) : part);
}

// TAP gives the file of a failed test alone.
std::string home_of(const ReportedTest& test, const std::string& root) {
    return (test.runner == TestRunner::tap ? "" : exact_part(test.position.file, root)) +
           test.variant;
}

// Orders namesakes alike in every run. Those that differ in random values keep the report's order.
std::string place_of(const ReportedTest& test, const std::string& root) {
    std::string place = home_of(test, root);
    for (const std::string& part : exact_parts(test, root)) {
        place += is_absolute_file(part) || part.starts_with(folder_mask) ? part : "";
    }
    return place;
}

std::string_view violation_for(FailedPart part) {
    if (part == FailedPart::test) {
        return test_failed;
    }
    return part == FailedPart::start ? test_not_run : suite_error;
}

std::string shown(const std::string& text, const ReportOrigin& origin) {
    return origin.secrets.redact(replace_root(repair_utf8(text), origin.root, ""));
}

struct NamedTest {
    StableName name;
    const ReportedTest* test = nullptr;
};

Result result_of(NamedTest named, const ReportOrigin& origin) {
    const ReportedTest& test = *named.test;
    Result result{.id = std::move(named.name.id),
                  .source = origin.source,
                  .status = test.status,
                  .attempts = test.attempts,
                  .is_suite_test = true,
                  .name_digest = named.name.digest};
    if (test.status == Status::skipped) {
        result.note = shown(test.message, origin);
    } else if (has_failed(test)) {
        const std::string file = shown(test.position.file, origin);
        result.violations.push_back({std::string(violation_for(test.failed_part)),
                                     shown(test.message, origin),
                                     {file, file.empty() ? 0 : test.position.line},
                                     std::max(test.attempts - test.passes, 1)});
        const std::string name = shown(std::string(trim(test.name)), origin);
        result.note = contains(result.id, name) ? "" : "reported as " + name;
    }
    return result;
}

}  // namespace

StableName stable_name_of(const ReportedTest& test, const ReportOrigin& origin) {
    std::vector<std::string> parts = exact_parts(test, origin.root);
    const std::string exact = join(parts, " :: ");
    std::ranges::transform(parts, parts.begin(), stable_part);
    StableName name{origin.secrets.redact(join(parts, " :: "), min_secret_in_id)};
    if (const std::string home = home_of(test, origin.root); name.id != exact || !home.empty()) {
        name.digest = Digest().add(exact).add("\n").add(home).number();
    }
    name.id = name.id.empty() ? "(unnamed)" : name.id;
    return name;
}

RunRecord record_of(const TestReport& report, const ReportOrigin& origin) {
    std::vector<NamedTest> tests;
    tests.reserve(report.tests.size());
    for (const ReportedTest& test : report.tests) {
        tests.push_back({stable_name_of(test, origin), &test});
    }
    std::ranges::stable_sort(tests, [&](const NamedTest& first, const NamedTest& second) {
        const int order = first.name.id.compare(second.name.id);
        return order != 0
                   ? order < 0
                   : place_of(*first.test, origin.root) < place_of(*second.test, origin.root);
    });

    RunRecord record{
        .sources = {{.name = origin.source, .is_suite = true, .aborted = report.aborted}}};
    record.results.reserve(tests.size());
    for (NamedTest& test : tests) {
        record.results.push_back(result_of(std::move(test), origin));
    }
    settle_namesakes(record.results);
    return record;
}

}  // namespace specgate
