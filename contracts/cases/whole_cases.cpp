// The spec's examples, the required inputs alone, and all inputs together.
#include <algorithm>
#include <set>

#include "contracts/cases/case_list.h"
#include "contracts/cases/drafts.h"
#include "contracts/examples.h"
#include "contracts/suite.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate {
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

// A request example is paired with the response examples of the same name.
Expectation expectation_for(const Operation& operation, const std::string& name) {
    static const Pattern says_nothing(R"(^(default|(example|sample)[ _-]?\d*)?$)");
    Expectation expected;
    for (const Response& response : operation.responses) {
        for (const Content& content : response.contents) {
            const auto paired = std::ranges::find(content.examples, name, &Example::name);
            if (paired != content.examples.end() && !says_nothing.matches(lowercase(name)) &&
                std::ranges::count(expected.statuses, response.status) == 0) {
                expected.statuses.push_back(response.status);
                expected.position = paired->position;
            }
        }
    }
    const auto is_error = [](const std::string& status) { return status >= "4"; };
    if (!expected.statuses.empty() && std::ranges::all_of(expected.statuses, is_error)) {
        expected.aim = Aim::error;
    }
    return expected;
}

// A read takes the ids that its example gives, and so does an example of an error. A write that is
// meant to succeed gets a resource of its own.
void keep_written_ids(const CaseList& list, const std::string& example, Case& made) {
    const bool keeps =
        is_safe_method(list.operation().method) || made.expectation.aim == Aim::error;
    for (const Mention& mention :
         list.suite().resources().mentions_in(list.operation(), made.inputs)) {
        const Parameter* parameter = mention.place.parameter;
        const bool is_written =
            parameter == nullptr ||
            std::ranges::count(examples_of(*parameter), example, &Example::name) > 0;
        if (is_written && keeps) {
            made.written.push_back(mention.place);
        } else if (is_written && parameter != nullptr && !example.empty()) {
            made.expectation.origin = Origin::invented;  // The rest may suit that resource alone.
        }
    }
}

Case make_case(const CaseList& list, std::string name, Recipe recipe) {
    const Operation& operation = list.operation();
    Case made{&operation, std::move(name), expectation_for(operation, recipe.example.value_or(""))};
    recipe.may_be_invalid = made.expectation.aim == Aim::error;
    try {
        Draft draft = draft_inputs(operation, list.fixed(), recipe);
        made.inputs = std::move(draft.inputs);
        made.request = build_request(operation, made.inputs, Damage::none);
        // Some values, such as an object within a form, have no agreed way to travel.
        made.expectation.origin =
            is_as_meant(made, *made.request) ? draft.origin : Origin::invented;
    } catch (const Error& obstacle) {
        made.obstacle = obstacle.what();
    }
    if (recipe.example) {
        keep_written_ids(list, *recipe.example, made);
    }
    return made;
}

bool repeats(const Case& made, CaseList& list) {
    return std::ranges::any_of(list.cases(), [&](const Case& other) {
        return other.request == made.request && other.obstacle == made.obstacle;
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
}

}  // namespace specgate
