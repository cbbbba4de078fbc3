// Bounds the memory of a report whose tests each get a copy of a long name that it states once.
#pragma once

#include <string>
#include <string_view>

#include "runner/reports/test_report.h"

namespace specgate::inline runner {

class NameBudget {
public:
    NameBudget(std::string path, std::string_view report);

    // Each throws an Error once the copies far outgrow the report.
    void spend(size_t bytes);
    void spend(const ReportedTest& test);

private:
    std::string path_;
    size_t left_;
};

// In bytes, with its suites, file and project.
size_t size_of_name(const ReportedTest& test);

}  // namespace specgate::inline runner
