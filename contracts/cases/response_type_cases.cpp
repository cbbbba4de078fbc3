// Asks for each media type of a response that has several, since a request that welcomes them all
// only ever shows one.
#include <algorithm>
#include <set>

#include "contracts/cases/case_list.h"
#include "specs/model/media_types.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

// An Accept header can hold "image/*", but "*/*" asks for nothing, and "*+json" is not HTTP.
bool can_be_asked_for(const std::string& media_type) {
    const std::string essence = essence_of(media_type);
    return contains(essence, "/") && !contains(essence.substr(0, essence.size() - 1), "*") &&
           !contains(essence, ",");
}

std::vector<const Content*> choices_of(const Response& response) {
    std::vector<const Content*> choices;
    for (const Content& content : response.contents) {
        if (response.contents.size() > 1 && can_be_asked_for(content.media_type)) {
            choices.push_back(&content);
        }
    }
    return choices;
}

void add_success_types(CaseList& list, const SharedInputs& usual) {
    std::set<std::string> asked;
    for (const Response& response : list.operation().responses) {
        const bool is_only = list.operation().responses.size() == 1 && response.status == "default";
        for (const Content* content : choices_of(response)) {
            const std::string& type = content->media_type;
            if ((!response.status.starts_with('2') && !is_only) || !asked.insert(type).second) {
                continue;
            }
            Case made{.name = "response as " + type,
                      .expectation = {.place = type,
                                      .point = "it asks for " + type,
                                      .position = content->position,
                                      .media_type = type},
                      .inputs = *usual,
                      .controls = {{usual}}};
            made.inputs.accept = type;
            list.propose(std::move(made));
        }
    }
}

// Whether the case is likely to be answered with this error.
bool provokes(const Case& made, const Response& response) {
    const auto is_described_by_it = [&](int status) {
        return find_response(*made.operation, status) == &response;
    };
    switch (made.expectation.aim) {
        case Aim::absence: return is_described_by_it(404);
        case Aim::denial: return is_described_by_it(401);
        case Aim::refusal:
            return made.damage == Damage::none &&
                   (is_described_by_it(400) || is_described_by_it(422));
        default: return false;
    }
}

// The request also welcomes other types, or a service might refuse it for its Accept header alone.
void add_error_types(CaseList& list, const Response& response) {
    const auto found = std::ranges::find_if(
        list.cases(), [&](const Case& made) { return made.request && provokes(made, response); });
    if (found == list.cases().end()) {
        return;
    }
    const Case model = *found;
    for (const Content* content : choices_of(response)) {
        Case made = model;
        made.name = response.status + " response as " + content->media_type;
        made.expectation.media_type = content->media_type;
        made.inputs.accept = content->media_type + ", */*;q=0.1";
        list.propose(std::move(made));
    }
}

}  // namespace

void add_response_type_cases(CaseList& list, const SharedInputs& usual) {
    if (list.operation().method == "HEAD") {
        return;
    }
    add_success_types(list, usual);
    for (const Response& response : list.operation().responses) {
        if (response.contents.size() > 1 && list.operation().responses.size() > 1) {
            add_error_types(list, response);
        }
    }
}

}  // namespace specgate::inline contracts
