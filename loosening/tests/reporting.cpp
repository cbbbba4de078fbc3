// What the report says of the compared tests: findings, notes, departed tests and counts.
#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "assertions/model/lists.h"
#include "assertions/model/notation.h"
#include "loosening/tests/diagnosis.h"
#include "loosening/tests/weakening.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

// Spells out an assertion with the values of its constants, so that an approval is bound to them.
std::string values_in(const Assertion* assertion) {
    if (assertion == nullptr) {
        return "none";
    }
    std::string text = notation_of(assertion->claim);
    for (const Bypass& bypass : assertion->bypasses) {
        text += fmt::format(" unless {} {}", trim(bypass.line.text), notation_of(bypass.when));
    }
    for (const SourceLine& row : assertion->rows) {
        text += fmt::format(" for {}", trim(row.text));
    }
    return text;
}

// One for each row, where a loop gives each its own title.
std::vector<TestName> names_of(const Test& test) {
    return transformed(test.row_titles.empty() ? std::set{test.name} : test.row_titles,
                       [&](const std::string& name) {
                           return TestName{test.file, test.group, name};
                       });
}

std::set<std::string_view> rows_of(const Test& test) {
    std::set<std::string_view> rows;
    for (const Assertion& assertion : test.assertions) {
        for (const SourceLine& row : assertion.rows) {
            rows.insert(trim(row.text));
        }
    }
    return rows;
}

}  // namespace

Loosening loosening_of(const Diagnosis& diagnosis) {
    const SourceLine& line = diagnosis.after.number != 0 ? diagnosis.after : diagnosis.before;
    return {.position = {std::string(line.file), line.number},
            .kind = diagnosis.kind,
            .before = one_line(diagnosis.before),
            .after = one_line(diagnosis.after),
            .extent = std::string(diagnosis.before.text).append(diagnosis.after.text)};
}

Loosening loosening_of(const Diagnosis& diagnosis, const AssertionMatch& match) {
    Loosening loosening = loosening_of(diagnosis);
    loosening.test = (match.successor != nullptr ? match.successor : match.test)->name;
    loosening.extent =
        fmt::format("{} {} {}: {} {} -> {} {}\n", match.test->file, match.test->group,
                    match.test->name, trim(diagnosis.before.text), values_in(match.before),
                    trim(diagnosis.after.text), values_in(match.after));
    return loosening;
}

std::optional<EditedLine> find_new_value(const AssertionMatch& match) {
    const Assertion& before = *match.before;
    if (match.after == nullptr || match.is_remnant) {
        return std::nullopt;
    }
    const Claim claim = restated(*match.after, before);
    if (before.claim.relation == Relation::completes || keeps_demand(claim, before.claim)) {
        return std::nullopt;
    }
    const EditedLine edit = find_edited_line(before, *match.after);
    const bool is_computed = claim.expected && !value_of(claim.expected)->literal;
    if (reads_alike(edit.before, edit.after) ||
        (is_computed && reads_alike(before.line, match.after->line))) {
        return std::nullopt;
    }
    return edit;
}

std::vector<DepartedTest> find_departed_tests(const SuiteChange& change, const Heirs& heirs,
                                              const Retirements& retired) {
    std::set<std::tuple<std::string_view, std::string_view, std::string_view>> at_head;
    for (const Test& test : change.head.tests) {
        at_head.emplace(test.file, test.group, test.name);
    }
    std::vector<DepartedTest> departed;
    for (const Test& test : change.base.tests) {
        const std::vector<const Test*>& successors = heirs.at(&test);
        const bool has_other_rows =
            !successors.empty() && !std::ranges::includes(rows_of(*successors[0]), rows_of(test));
        if (at_head.contains({test.file, test.group, test.name}) && !has_other_rows) {
            continue;
        }
        std::vector<TestName> new_names;
        for (const Test* successor : successors) {
            append(new_names, names_of(*successor));
        }
        const size_t gone = retired.contains(&test) ? retired.at(&test).size() : 0;
        for (const TestName& name : names_of(test)) {
            departed.push_back({.before = name,
                                .successors = new_names,
                                .went_with_its_code = gone > 0 && successors.empty(),
                                .has_other_rows = has_other_rows,
                                .retired_rows = successors.empty() ? 0 : gone});
        }
    }
    return departed;
}

size_t count_assertions(const Suite& suite) {
    std::set<std::tuple<std::string_view, int, std::string_view, int>> places;
    for (const Test& test : suite.tests) {
        for (const Assertion& assertion : test.assertions) {
            const SourceLine& line = assertion.line;
            const SourceLine& use = assertion.fixture.empty() ? assertion.statement : line;
            if (assertion.claim.relation != Relation::completes && !assertion.is_incidental) {
                places.emplace(line.file, line.number, use.file, use.number);
            }
        }
    }
    return places.size();
}

}  // namespace specgate::inline loosening
