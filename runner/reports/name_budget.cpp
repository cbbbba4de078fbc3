#include "runner/reports/name_budget.h"

#include <fmt/format.h>

namespace specgate::inline runner {
namespace {

// docs/reference/limits.md states these for users.
constexpr size_t allowance = size_t{1} << 20;
constexpr size_t growth = 16;

}  // namespace

NameBudget::NameBudget(std::string path, std::string_view report)
    : path_(std::move(path)), left_(allowance + growth * report.size()) {}

void NameBudget::spend(size_t bytes) {
    if (bytes > left_) {
        throw Error({path_}, fmt::format("its tests' full names are over {} times as large as this "
                                         "report; give their suites shorter names",
                                         growth));
    }
    left_ -= bytes;
}

void NameBudget::spend(const ReportedTest& test) {
    spend(size_of_name(test));
}

size_t size_of_name(const ReportedTest& test) {
    size_t size = test.name.size() + test.position.file.size() + test.variant.size() +
                  test.occurrence.project.size();
    for (const std::string& group : test.groups) {
        size += sizeof(std::string) + group.size();
    }
    return size;
}

}  // namespace specgate::inline runner
