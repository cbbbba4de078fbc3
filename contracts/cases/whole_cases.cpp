// The spec's examples, the required inputs alone, and all inputs together.
#include <algorithm>
#include <set>

#include "contracts/cases/adjustments.h"
#include "contracts/cases/case_list.h"
#include "contracts/cases/drafts.h"
#include "contracts/cases/suite.h"
#include "contracts/checks/check_request.h"
#include "contracts/messages/examples.h"

namespace specgate::inline contracts {
namespace {

std::set<std::string> example_names(const Operation& operation) {
    std::set<std::string> names;
    const auto add_names = [&](const auto& input) {
        for (const Example& example : examples_of(input)) {
            names.insert(example.name);
        }
    };
    std::ranges::for_each(operation.parameters, add_names);
    if (operation.body) {
        std::ranges::for_each(operation.body->contents, add_names);
    }
    return names;
}

Expectation expectation_for(const Operation& operation, const std::string& example) {
    Expectation expected{illustrates_error(operation, example) ? Aim::error : Aim::success};
    for (const Response* response : paired_responses(operation, example)) {
        expected.statuses.push_back(response->status);
        expected.position = response->position;
    }
    return expected;
}

// A read takes the ids that its example gives, and so does an example of an error. Any other case
// gets new resources, and the spec has not promised that, say, a new order can be refunded.
void settle_ids(const CaseList& list, const std::optional<std::string>& example, Case& made) {
    const Operation& operation = list.operation();
    const Resources& resources = list.suite().resources();
    const bool keeps_ids =
        example && (is_safe_method(operation.method) || made.expectation.aim == Aim::error);
    const bool suits_any =
        operation.method != "DELETE" &&
        (resources.subject_of(operation) != nullptr || made.inputs.content != nullptr);
    for (const Mention& mention : resources.mentions_in(operation, made.inputs)) {
        const Parameter* parameter = mention.place.parameter;
        const bool is_written =
            example && (parameter == nullptr ||
                        std::ranges::count(examples_of(*parameter), *example, &Example::name) > 0);
        const bool is_matched_to_body = is_written && !example->empty();
        if (is_written && keeps_ids) {
            made.written.push_back(mention.place);
        } else if (mention.resource->is_made_on_demand() &&
                   (!suits_any || is_matched_to_body ||
                    (!is_in_path(mention.place) &&
                     mention.resource != resources.subject_of(operation)))) {
            made.expectation.origin = Origin::invented;
        }
    }
}

Case make_case(const CaseList& list, std::string name, Recipe recipe) {
    const Operation& operation = list.operation();
    Case made{&operation, std::move(name), expectation_for(operation, recipe.example.value_or(""))};
    made.is_sent_as_is = true;
    recipe.may_be_invalid = made.expectation.aim == Aim::error;
    try {
        Draft draft = draft_inputs(operation, list.fixed(), recipe);
        made.inputs = std::move(draft.inputs);
        made.request = build_request(operation, made.inputs, Damage::none);
        // Some values, such as an object within a form or in XML, have no agreed way to travel.
        const RequestCheck read = check_request(operation, *made.request);
        const bool is_guess =
            !read.flaws.empty() || (read.has_loose_encoding && made.inputs.body.is_structured());
        made.expectation.origin = is_guess ? Origin::invented : draft.origin;
    } catch (const Error& obstacle) {
        made.obstacle = obstacle;
    }
    settle_ids(list, recipe.example, made);
    return made;
}

bool repeats(const Case& made, CaseList& list) {
    return std::ranges::any_of(list.cases(), [&](const Case& other) {
        return other.request == made.request && describe_obstacle(other) == describe_obstacle(made);
    });
}

}  // namespace

void add_whole_cases(CaseList& list) {
    const auto add = [&](Case made) {
        if (!repeats(made, list)) {
            list.add(std::move(made));
        }
    };
    for (const std::string& name : example_names(list.operation())) {
        add(make_case(list, name.empty() ? "example" : "example " + name, {name}));
    }
    add(make_case(list, "required inputs", {}));

    // Other invented text alone would not make a new case, but it keeps a second create from
    // colliding with the first.
    Case all = make_case(list, "all inputs", {.fill = Fill::all});
    if (!repeats(all, list) && list.operation().method == "POST") {
        all = make_case(list, "all inputs", {.fill = Fill::all, .variant = 1});
    }
    add(std::move(all));

    // The usual request has a body even where that is optional, and must be sent as it is once.
    const std::optional<RequestBody>& body = list.operation().body;
    const std::optional<Inputs> usual = list.suite().usual_inputs(list.operation());
    const auto has_usual_members = [&](const Case& made) {
        return made.inputs.content != nullptr && has_same_members(made.inputs.body, usual->body);
    };
    if (body && !body->required && usual && usual->body.is_object() &&
        std::ranges::none_of(list.cases(), has_usual_members)) {
        list.propose({.name = "required properties", .inputs = *usual, .is_sent_as_is = true});
    }
}

}  // namespace specgate::inline contracts
