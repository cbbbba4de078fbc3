#include "contracts/cases/suite.h"

#include "contracts/cases/case_list.h"
#include "contracts/cases/drafts.h"
#include "contracts/values/own_values.h"

namespace specgate::inline contracts {
namespace {

template <typename Draw>
std::optional<Inputs> if_sendable(const Operation& operation, const Draw& draw) {
    try {
        Inputs inputs = draw();
        build_request(operation, inputs, Damage::none);
        return inputs;
    } catch (const Error&) {
        return std::nullopt;  // The operation's own first case says why.
    }
}

Inputs draw_full_inputs(const Operation& operation, const FixedValues& fixed) {
    Inputs full = draft_inputs(operation, fixed, {.fill = Fill::all}).inputs;
    const Inputs usual = usual_inputs(operation, fixed);
    full.parameters = usual.parameters;
    // What the example gives is likelier to be accepted than what is invented.
    Inputs merged = full;
    if (full.body.is_object() && usual.body.is_object()) {
        merged.body.merge_patch(usual.body);
    }
    const bool is_sound = is_as_meant({&operation}, build_request(operation, merged, Damage::none));
    return is_sound ? merged : full;
}

}  // namespace

ContractSuite::ContractSuite(const Api& api, std::vector<FixedValue> values)
    : api_(api), values_(std::move(values)), resources_(api) {}

std::vector<Case> ContractSuite::cases_of(const Operation& operation) const {
    CaseList list(*this, operation);
    add_whole_cases(list);
    if (std::optional<Inputs> inputs = usual_inputs(operation)) {
        const auto usual = std::make_shared<const Inputs>(std::move(*inputs));
        add_story_cases(list, usual);
        add_credential_cases(list, usual);
        add_message_cases(list, usual);
        add_site_cases(list, usual);
        add_response_type_cases(list, usual);
    }
    return std::move(list.cases());
}

// Two threads may both draw them. They get the same, and neither waits for the other.
template <typename Draw>
std::optional<Inputs> ContractSuite::recall(KnownInputs& known, const Operation& operation,
                                            const Draw& draw) const {
    if (const std::scoped_lock lock(mutex_); known.contains(&operation)) {
        return known.at(&operation);
    }
    std::optional<Inputs> inputs = if_sendable(operation, draw);
    const std::scoped_lock lock(mutex_);
    known.emplace(&operation, inputs);
    return inputs;
}

std::optional<Inputs> ContractSuite::usual_inputs(const Operation& operation) const {
    return recall(usual_, operation,
                  [&] { return specgate::usual_inputs(operation, fixed_values(operation)); });
}

std::optional<Inputs> ContractSuite::lean_inputs(const Operation& operation) const {
    return if_sendable(operation,
                       [&] { return draft_inputs(operation, fixed_values(operation), {}).inputs; });
}

std::optional<Inputs> ContractSuite::full_inputs(const Operation& operation) const {
    return recall(full_, operation,
                  [&] { return draw_full_inputs(operation, fixed_values(operation)); });
}

Inputs ContractSuite::personalised(const Case& test_case, Inputs inputs) const {
    const Operation& operation = *test_case.operation;
    if (is_safe_method(operation.method)) {
        return inputs;
    }
    const FixedValues fixed = fixed_values(operation);
    const auto stays = [&](const Place& place) {
        return (test_case.tested && is_within(place, *test_case.tested)) ||
               std::ranges::count(test_case.written, place) > 0 || fixed.holds(inputs, place);
    };
    personalise(inputs, seed_of(id_of(test_case)), stays);
    return inputs;
}

Inputs ContractSuite::personalised(const Operation& operation, Inputs inputs,
                                   const std::string& owner) const {
    return personalised({&operation, owner}, std::move(inputs));
}

}  // namespace specgate::inline contracts
