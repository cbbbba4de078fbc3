#include "runner/cases/schedule.h"

#include <algorithm>
#include <array>
#include <set>

#include "contracts/resources/reach.h"
#include "support/interrupt.h"
#include "support/parallel.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

enum Phase {
    first_creates,
    first_reads,
    first_changes,
    reads,
    valid_writes,
    invalid_writes,
    sweeping_writes,
    phase_count
};

constexpr std::array<Tidying, phase_count> tidyings{
    Tidying::later,      Tidying::later,      Tidying::later,     Tidying::at_end,
    Tidying::after_each, Tidying::after_each, Tidying::after_each};

// A write that names no record and makes none, and that no read is paired with.
bool is_sweeping(const ContractSuite& suite, const Operation& operation) {
    const Resources& resources = suite.resources();
    if (is_safe_method(operation.method) || resources.product_of(operation) != nullptr ||
        resources.find("GET", operation.path) != nullptr || contains(operation.path, "{")) {
        return false;
    }
    const Reach reach = reach_of(resources, operation);
    const std::optional<Inputs> usual = suite.usual_inputs(operation);
    return (reach == Reach::named || reach == Reach::changes) && usual &&
           targets_in(resources, operation, *usual).empty();
}

Phase phase_of(const Case& test_case, bool is_first, const Resources& resources) {
    const Operation& operation = *test_case.operation;
    if (is_first && !test_case.story) {
        if (is_safe_method(operation.method)) {
            return first_reads;
        }
        return operation.method == "POST" || resources.product_of(operation) != nullptr
                   ? first_creates
                   : first_changes;
    }
    if (only_reads(test_case)) {
        return reads;
    }
    return test_case.expectation.aim == Aim::success ? valid_writes : invalid_writes;
}

// Each operation comes after the creators of what it names, and deletes come last.
class OperationOrder {
public:
    explicit OperationOrder(const ContractSuite& suite) : suite_(suite) {
        for (const Operation& operation : suite.api().operations) {
            add(operation);
        }
        std::stable_partition(order.begin(), order.end(), [](const Operation* operation) {
            return operation->method != "DELETE";
        });
    }

    std::vector<const Operation*> order;

private:
    void add(const Operation& operation) {
        if (!seen_.insert(&operation).second) {
            return;
        }
        const Inputs inputs = suite_.usual_inputs(operation).value_or(Inputs());
        for (const Mention& mention : suite_.resources().mentions_in(operation, inputs)) {
            for (const Operation* supplier :
                 {mention.resource->creator, mention.resource->teller, mention.resource->lister}) {
                if (supplier != nullptr) {
                    add(*supplier);
                }
            }
        }
        order.push_back(&operation);
    }

    const ContractSuite& suite_;
    std::set<const Operation*> seen_;
};

bool is_chosen(const Case& test_case, const std::vector<std::string>& only) {
    const auto chooses = [&](const std::string& pattern) {
        return holds_pattern(id_of(test_case), pattern);
    };
    return only.empty() || std::ranges::any_of(only, chooses);
}

using Lanes = std::array<Lane, phase_count>;

Lanes lanes_of(const ContractSuite& suite, const Operation& operation,
               const std::vector<std::string>& only) {
    Lanes lanes;
    const bool comes_last = is_sweeping(suite, operation);
    bool is_first = true;
    for (Case& test_case : suite.cases_of(operation)) {
        if (is_chosen(test_case, only)) {
            const Phase phase =
                comes_last ? sweeping_writes : phase_of(test_case, is_first, suite.resources());
            is_first = is_first && !test_case.request;
            lanes[phase].push_back(std::move(test_case));
        }
    }
    return lanes;
}

}  // namespace

bool only_reads(const Stage& stage) {
    return only_reads(stage.lanes.front().front());
}

std::vector<const Case*> cases_in(const std::vector<Stage>& stages) {
    std::vector<const Case*> cases;
    for (const Stage& stage : stages) {
        for (const Lane& lane : stage.lanes) {
            for (const Case& test_case : lane) {
                cases.push_back(&test_case);
            }
        }
    }
    return cases;
}

std::vector<Stage> schedule_cases(const ContractSuite& suite,
                                  const std::vector<std::string>& only) {
    const OperationOrder operations(suite);
    std::vector<Lanes> by_operation(operations.order.size());
    for_each_index(by_operation.size(), [&](size_t index) {
        throw_if_interrupted();
        by_operation[index] = lanes_of(suite, *operations.order[index], only);
    });
    std::vector<Stage> stages(phase_count);
    for (Lanes& lanes : by_operation) {
        for (size_t phase = 0; phase < phase_count; ++phase) {
            stages[phase].tidying = tidyings[phase];
            if (!lanes[phase].empty()) {
                stages[phase].lanes.push_back(std::move(lanes[phase]));
            }
        }
    }
    std::erase_if(stages, [](const Stage& stage) { return stage.lanes.empty(); });
    return stages;
}

}  // namespace specgate::inline runner
