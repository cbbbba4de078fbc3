#include "gate/runs/suite_sides.h"

#include "runner/suites/suite_tester.h"

namespace specgate::inline gate {
namespace {

std::shared_ptr<SuiteTester> make_tester(const GatedSuite& suite, GateSide side,
                                         BothCheckouts& checkouts, const Progress& progress) {
    const SuiteConfig& own = side == GateSide::base ? suite.base : suite.head;
    SuitePlan plan = own.plan;
    Workplace place = checkouts.workplace_of(side, own.dir, plan.variables);
    plan.folder = std::move(place.folder);
    plan.environment = std::move(place.environment);
    plan.variables = std::move(place.variables);
    const ReportOrigin origin{suite.head.name, checkouts.root_of(side),
                              checkouts.root_of(GateSide::head)};
    return std::make_shared<SuiteTester>(origin, std::move(plan),
                                         progress_of(suite.head.name, side, progress));
}

ChosenRun open_base(const GatedSuite& suite, BothCheckouts& checkouts, const Progress& progress) {
    checkouts.check_out_base();
    std::shared_ptr<SuiteTester> tester;
    try {
        tester = make_tester(suite, GateSide::base, checkouts, progress);
    } catch (const Error& error) {
        const Source source{
            .name = suite.head.name, .inconclusive = error.what(), .is_suite = true};
        return [source](const std::set<std::string>& /*ids*/) {
            return RunRecord{.sources = {source}};
        };
    }
    return [tester, &suite, &checkouts](const std::set<std::string>& ids) {
        const SuitePlan& plan = suite.base.plan;
        return checkouts.supervise_base({[&] { return tester->run(ids); },
                                         [&] { return plan.run + "\n" + tester->output(); },
                                         plan.variables, !plan.setup.empty()});
    };
}

ChosenRun open_head(const GatedSuite& suite, BothCheckouts& checkouts, const Progress& progress) {
    const auto tester = make_tester(suite, GateSide::head, checkouts, progress);
    return [tester](const std::set<std::string>& ids) { return tester->run(ids); };
}

std::optional<RunRecord> run_clean_head(const GatedSuite& suite, const std::set<std::string>& ids,
                                        BothCheckouts& checkouts, const Progress& progress) {
    if (!checkouts.is_head_used()) {
        return std::nullopt;
    }
    checkouts.check_out_clean_head();
    return make_tester(suite, GateSide::clean_head, checkouts, progress)->run(ids);
}

}  // namespace

void check_suite(const GatedSuite& suite, BothCheckouts& checkouts) {
    try {
        make_tester(suite, GateSide::head, checkouts, nullptr);
    } catch (const Error& error) {
        throw Error(suite.head.position, error.what());
    }
}

SidesToRun sides_of(const GatedSuite& suite, BothCheckouts& checkouts, const Progress& progress) {
    return {.open_base = [&] { return open_base(suite, checkouts, progress); },
            .open_head = [&] { return open_head(suite, checkouts, progress); },
            .run_clean_head =
                [&](const std::set<std::string>& ids) {
                    return run_clean_head(suite, ids, checkouts, progress);
                }};
}

}  // namespace specgate::inline gate
