#include "runner/reports/test_names.h"

#include <algorithm>
#include <map>

#include "runner/records/namesakes.h"
#include "runner/records/volatile_text.h"
#include "runner/reports/checkout_paths.h"
#include "runner/reports/failure_signature.h"
#include "support/parallel.h"
#include "support/text.h"
#include "support/text_order.h"
#include "support/unicode.h"

namespace specgate::inline runner {
namespace {

// A short password, such as "postgres", is also a word in the names of tests.
constexpr size_t min_secret_in_id = 16;

bool is_absolute_file(std::string_view text) {
    return text.starts_with('/') && is_source_file(text);
}

std::string exact_part(const std::string& text, const ReportOrigin& origin) {
    std::string part = repair_utf8(trim(text));
    if (is_source_file(part)) {
        std::ranges::replace(part, '\\', '/');
    }
    return mask_root(mask_root(std::move(part), origin.root), origin.head_root);
}

// Many runners say a suite's name again in the class, and the class in the name.
bool is_repeated_in(std::string_view group, std::string_view next) {
    return next.starts_with(group) &&
           (next.size() == group.size() || next[group.size()] == '.' || next[group.size()] == ' ');
}

std::vector<std::string> exact_parts(const ReportedTest& test, const ReportOrigin& origin) {
    std::vector<std::string> parts;
    const auto add = [&](const std::string& text) {
        std::string part = exact_part(text, origin);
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
std::string home_of(const ReportedTest& test, const ReportOrigin& origin) {
    return (test.runner == TestRunner::tap ? "" : exact_part(test.position.file, origin)) +
           test.variant;
}

// Orders namesakes alike in every run. Those that differ in random values keep the report's order.
std::string place_of(const ReportedTest& test, const ReportOrigin& origin) {
    std::string place = home_of(test, origin);
    for (const std::string& part : exact_parts(test, origin)) {
        place += is_absolute_file(part) || part.starts_with(folder_mask) ? part : "";
    }
    return place + "\n" + test.occurrence.project + "\n" + test.occurrence.report;
}

Rule rule_broken_by(FailedPart part) {
    if (part == FailedPart::test) {
        return Rule::test_failed;
    }
    return part == FailedPart::start ? Rule::test_not_run : Rule::suite_error;
}

std::string shown(const std::string& text, const ReportOrigin& origin) {
    return origin.secrets.redact(from_root(repair_utf8(text), origin.root));
}

// Secrets are hidden first, since the half of one that a cut leaves would not be known.
std::string message_of(const ReportedTest& test, const ReportOrigin& origin) {
    const std::string whole = origin.secrets.redact(repair_utf8(test.message));
    return shown(test.is_message_output ? closing_lines(whole) : opening_lines(whole), origin);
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
                  .name_digest = named.name.digest,
                  .occurrence = test.occurrence};
    for (std::string* label : {&result.occurrence.project, &result.occurrence.report}) {
        *label = label->empty() ? "" : origin.secrets.redact(repair_utf8(*label), min_secret_in_id);
    }
    if (test.status == Status::skipped) {
        result.note = message_of(test, origin);
    } else if (is_failure(test)) {
        const std::string file = shown(test.position.file, origin);
        result.violations.push_back({{rule_broken_by(test.failed_part)},
                                     message_of(test, origin),
                                     {file, file.empty() ? 0 : test.position.line},
                                     std::max(test.attempts - test.passes, 1)});
        result.signatures = {signature_of(test, origin)};
        const std::string name = shown(std::string(trim(test.name)), origin);
        result.note = contains(result.id, name) ? "" : "reported as " + name;
    }
    return result;
}

// Masking the names takes most of the time that a large report needs.
std::vector<NamedTest> with_names(const TestReport& report, const ReportOrigin& origin) {
    constexpr size_t batch_size = 1000;
    std::vector<NamedTest> tests(report.tests.size());
    for_each_index(tests.size() / batch_size + 1, [&](size_t batch) {
        const size_t end = std::min((batch + 1) * batch_size, tests.size());
        for (size_t index = batch * batch_size; index < end; ++index) {
            tests[index] = {stable_name_of(report.tests[index], origin), &report.tests[index]};
        }
    });
    return tests;
}

std::vector<NamedTest*> in_order(std::vector<NamedTest>& tests, const ReportOrigin& origin) {
    std::vector<std::string_view> ids;
    ids.reserve(tests.size());
    for (const NamedTest& test : tests) {
        ids.emplace_back(test.name.id);
    }
    std::vector<NamedTest*> sorted;
    for (const size_t index : order_of_texts(ids)) {
        sorted.push_back(&tests[index]);
    }
    for (auto first = sorted.begin(), end = first; first != sorted.end(); first = end) {
        end = std::find_if(first, sorted.end(), [&](const NamedTest* other) {
            return other->name.id != (*first)->name.id;
        });
        std::multimap<std::string, NamedTest*> by_place;
        for (auto namesake = first; end - first > 1 && namesake != end; ++namesake) {
            by_place.emplace(place_of(*(*namesake)->test, origin), *namesake);
        }
        std::ranges::transform(by_place, first, [](const auto& entry) { return entry.second; });
    }
    return sorted;
}

}  // namespace

StableName stable_name_of(const ReportedTest& test, const ReportOrigin& origin) {
    std::vector<std::string> parts = exact_parts(test, origin);
    const std::string exact = join(parts, " :: ");
    std::ranges::transform(parts, parts.begin(), stable_part);
    StableName name{origin.secrets.redact(join(parts, " :: "), min_secret_in_id)};
    if (const std::string home = home_of(test, origin); name.id != exact || !home.empty()) {
        name.digest = digest_of_name(exact, home);
    }
    name.id = name.id.empty() ? "(unnamed)" : name.id;
    return name;
}

RunRecord record_of(const TestReport& report, const ReportOrigin& origin) {
    std::vector<NamedTest> tests = with_names(report, origin);
    RunRecord record{.sources = {{.name = origin.source,
                                  .edition = report_edition,
                                  .is_suite = true,
                                  .aborted = origin.secrets.redact(report.aborted)}}};
    record.results.reserve(tests.size());
    for (NamedTest* test : in_order(tests, origin)) {
        record.results.push_back(result_of(std::move(*test), origin));
    }
    settle_namesakes(record.results);
    return record;
}

}  // namespace specgate::inline runner
