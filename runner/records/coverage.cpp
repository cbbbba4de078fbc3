#include "runner/records/coverage.h"

#include <algorithm>
#include <map>
#include <set>

namespace specgate::inline runner {
namespace {

// The exact status, else its range, else the default.
std::string response_for(int status, const std::vector<std::string>& documented) {
    for (const std::string& key : {std::to_string(status), std::to_string(status / 100) + "XX"}) {
        if (std::ranges::count(documented, key) > 0) {
            return key;
        }
    }
    return "default";
}

Coverage sum_up(const std::vector<const Result*>& results, std::vector<std::string> documented) {
    Coverage coverage{results[0]->operation};
    std::set<std::string> seen;
    for (const Result* result : results) {
        coverage.is_proven = coverage.is_proven || proves_operation(*result);
        coverage.passed += result->status == Status::passed ? 1 : 0;
        coverage.failed += has_failed(*result) ? 1 : 0;
        coverage.skipped += result->status == Status::skipped ? 1 : 0;
        if (result->response_status != 0) {
            seen.insert(response_for(result->response_status, documented));
        }
    }
    std::ranges::sort(documented);
    for (const std::string& status : documented) {
        (seen.contains(status) ? coverage.seen : coverage.unseen).push_back(status);
    }
    return coverage;
}

}  // namespace

std::vector<Coverage> coverage_of(const Source& source, const std::vector<Result>& results) {
    std::map<std::pair<std::string, std::string>, std::vector<const Result*>> by_path;
    for (const Result& result : results) {
        if (result.source == source.name && source.statuses.contains(result.operation)) {
            const std::string& name = result.operation;
            by_path[{name.substr(name.find(' ') + 1), name}].push_back(&result);
        }
    }
    std::vector<Coverage> all;
    all.reserve(by_path.size());
    for (const auto& [key, own] : by_path) {
        all.push_back(sum_up(own, source.statuses.at(key.second)));
    }
    return all;
}

}  // namespace specgate::inline runner
