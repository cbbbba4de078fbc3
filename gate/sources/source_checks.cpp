#include "gate/sources/source_checks.h"

#include <algorithm>

#include "gate/sources/excuses.h"
#include "gate/sources/fixture_drift.h"
#include "gate/verdict/listing.h"
#include "loosening/find_loosenings.h"

namespace specgate::inline gate {
namespace {

std::vector<DepartedTest> add_loosenings(const Change& change, const GatePlan& plan,
                                         Verdict& verdict) {
    std::vector<ApiChange> apis;
    apis.reserve(plan.apis.size());
    for (const GatedApi& api : plan.apis) {
        apis.push_back({&api.base.api, &api.head.api, api.head.config.dir});
    }
    LooseningReport report = review_tests(change, plan.test_files, apis, plan.policy);

    verdict.loosenings = plan.config_loosenings;
    std::ranges::move(report.loosenings, std::back_inserter(verdict.loosenings));
    std::ranges::move(report.notes, std::back_inserter(verdict.notes));
    std::ranges::move(
        report.unknowns,
        std::back_inserter(plan.policy.loosening_blocks ? verdict.inconclusive : verdict.notes));
    return std::move(report.departed_tests);
}

}  // namespace

std::vector<DepartedTest> check_sources(const Change& change, const GatePlan& plan,
                                        Verdict& verdict) {
    for (const BlindSpot& spot : plan.blind_spots) {
        verdict.blind_spots.push_back(spot);
        verdict.inconclusive.push_back(spot.reason);
    }
    list_spec_changes(plan, verdict);
    std::vector<DepartedTest> departed = add_loosenings(change, plan, verdict);
    add_fixture_drift(change, plan, verdict);
    return departed;
}

LooseningReport review_tests(const Change& change, const TestFiles& test_files,
                             const std::vector<ApiChange>& apis, const Policy& policy) {
    const TreeChange trees{change.base_files, change.head_files, change.changed, change.files};
    LooseningReport report = find_loosenings(trees, test_files, apis);
    grant_opt_in_excuses(trees, apis, policy, report);
    return report;
}

void keep_shared(std::vector<Loosening>& loosenings, const std::vector<Loosening>& others) {
    std::erase_if(loosenings, [&](const Loosening& own) {
        return std::ranges::none_of(others, [&](const Loosening& other) {
            return own.position.file == other.position.file && own.kind == other.kind &&
                   own.test == other.test && own.after == other.after;
        });
    });
}

}  // namespace specgate::inline gate
