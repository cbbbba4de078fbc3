#include "cli/reports/assertions_report.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "assertions/model/notation.h"
#include "gate/config/config_secrets.h"
#include "specs/documents/json_text.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline cli {
namespace {

constexpr size_t max_notation = 200;

std::string_view bypass_name(const Bypass& bypass) {
    constexpr auto names = std::to_array<std::string_view>(
        {"skip", "expected_failure", "retry", "unawaited", "swallow", "early_exit", "guard"});
    return names.at(bypass.type);
}

// A test with a table has its skips and waits once for each row.
void add_once(ReportLine line, std::vector<ReportLine>& lines) {
    const auto is_same = [&](const ReportLine& other) {
        return other.text == line.text && other.position == line.position;
    };
    if (std::ranges::none_of(lines, is_same)) {
        lines.push_back(std::move(line));
    }
}

// Source text may hold credentials, and any bytes.
class SuiteWriter {
public:
    explicit SuiteWriter(const Secrets& secrets) : secrets_(secrets) {}

    ReportEntry entry_for(const Test& test) const {
        ReportEntry entry{"test",
                          {shown(trim(test.group + " " + test.name)), position_of(test.line)}};
        for (const Bypass& skip : test.skips) {
            add_once(line_for(skip, ""), entry.details);
        }
        for (const Wait& wait : test.waits) {
            add_once({fmt::format("waits up to {} s", wait.seconds), position_of(wait.bound.line)},
                     entry.details);
        }
        for (const Assertion& assertion : test.assertions) {
            entry.details.push_back({brief(assertion.claim), position_of(assertion.line)});
            for (const Bypass& bypass : assertion.bypasses) {
                entry.details.push_back(line_for(bypass, "  "));
            }
        }
        if (test.is_partly_read) {
            entry.details.push_back({"and more, in helpers or tables too large to follow"});
        }
        return entry;
    }

    Json json_for(const Test& test) const {
        Json waits = Json::array();
        for (const Wait& wait : test.waits) {
            waits.push_back(placed({{"seconds", wait.seconds}}, wait.bound.line));
        }
        Json list = Json::array();
        for (const Assertion& assertion : test.assertions) {
            list.push_back(placed({{"claim", shown(notation_of(assertion.claim))},
                                   {"bypasses", json_for(assertion.bypasses)}},
                                  assertion.line));
        }
        return placed({{"name", shown(test.name)},
                       {"group", shown(test.group)},
                       {"skips", json_for(test.skips)},
                       {"waits", waits},
                       {"assertions", list},
                       {"partly_read", test.is_partly_read}},
                      test.line);
    }

private:
    static Position position_of(const SourceLine& line) {
        return {std::string(line.file), line.number};
    }

    static Json placed(Json object, const SourceLine& line) {
        object.update({{"file", repair_utf8(line.file)}, {"line", line.number}});
        return object;
    }

    std::string shown(std::string_view text) const {
        return secrets_.redact(repair_utf8(text), min_secret_in_source);
    }

    std::string brief(const Claim& claim) const {
        return abbreviate(shown(notation_of(claim)), max_notation);
    }

    ReportLine line_for(const Bypass& bypass, std::string_view indent) const {
        const bool is_certain = bypass.when.relation == Relation::always;
        return {fmt::format("{}bypass ({}){}", indent, bypass_name(bypass),
                            is_certain ? "" : " if " + brief(bypass.when)),
                position_of(bypass.line)};
    }

    Json json_for(const std::vector<Bypass>& bypasses) const {
        Json list = Json::array();
        for (const Bypass& bypass : bypasses) {
            list.push_back(
                placed({{"type", bypass_name(bypass)}, {"when", shown(notation_of(bypass.when))}},
                       bypass.line));
        }
        return list;
    }

    const Secrets& secrets_;
};

}  // namespace

Report report_of(const Suite& suite, const Secrets& secrets) {
    Report report{"READ"};
    size_t count = 0;
    for (const Test& test : suite.tests) {
        report.entries.push_back(SuiteWriter(secrets).entry_for(test));
        count += static_cast<size_t>(
            std::ranges::count_if(test.assertions, [](const Assertion& assertion) {
                return assertion.claim.relation != Relation::completes;
            }));
    }
    report.summary = count_of(suite.tests.size(), "test") + ", " + count_of(count, "assertion");
    return report;
}

std::string assertions_to_json(const Suite& suite, const Secrets& secrets) {
    Json tests = Json::array();
    for (const Test& test : suite.tests) {
        tests.push_back(SuiteWriter(secrets).json_for(test));
    }
    return pretty_json({{"format", 1}, {"tests", tests}});
}

}  // namespace specgate::inline cli
