#include "gate/suites/suite_sides.h"

#include "runner/suites/suite_tester.h"

namespace specgate {
namespace {

std::shared_ptr<SuiteTester> make_tester(const GatedSuite& suite, GateSide side,
                                         BothCheckouts& checkouts, const Progress& progress) {
    const SuiteConfig& own = side == GateSide::base ? suite.base : suite.head;
    SuitePlan plan = own.plan;
    plan.folder = checkouts.folder_of(side, own.dir);
    plan.environment = checkouts.environment_of(side, own.dir);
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
        RunRecord record = tester->run(ids);
        const SuitePlan& plan = suite.base.plan;
        checkouts.refuse_head_paths("the suite", plan.run + "\n" + tester->output(), plan.variables,
                                    record);
        return record;
    };
}

ChosenRun open_head(const GatedSuite& suite, BothCheckouts& checkouts, const Progress& progress) {
    const auto tester = make_tester(suite, GateSide::head, checkouts, progress);
    return [tester](const std::set<std::string>& ids) { return tester->run(ids); };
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
    return {[&] { return open_base(suite, checkouts, progress); },
            [&] { return open_head(suite, checkouts, progress); }};
}

}  // namespace specgate
