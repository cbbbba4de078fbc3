#include "loosening/tests/census.h"

#include <set>
#include <tuple>

namespace specgate::inline loosening {
namespace {

TestName test_name_of(const Test& test) {
    return {test.file, test.group, test.name};
}

}  // namespace

std::vector<DepartedTest> find_departed_tests(const SuiteChange& change, const Heirs& heirs) {
    std::set<std::tuple<std::string_view, std::string_view, std::string_view>> at_head;
    for (const Test& test : change.head.tests) {
        at_head.emplace(test.file, test.group, test.name);
    }
    std::vector<DepartedTest> departed;
    for (const Test& test : change.base.tests) {
        if (at_head.contains({test.file, test.group, test.name})) {
            continue;
        }
        DepartedTest& entry = departed.emplace_back();
        entry.before = test_name_of(test);
        for (const Test* heir : heirs.at(&test)) {
            entry.successors.push_back(test_name_of(*heir));
        }
        entry.went_with_its_code = test.calls_removed_code && entry.successors.empty();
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
