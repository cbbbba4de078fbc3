#include "mocks/answers/response_choice.h"

#include <algorithm>

#include <fmt/format.h>

#include "mocks/answers/named_examples.h"
#include "mocks/requests/refusal.h"
#include "mocks/requests/statuses.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::mocks {
namespace {

[[noreturn]] void refuse(const std::string& wanted, const Operation& operation,
                         const std::vector<std::string>& choices) {
    throw refusal(404, "prefer", "header Prefer",
                  fmt::format("Prefer asks for {}, but {} has {}", wanted, name_of(operation),
                              choices.empty() ? "none" : "only " + join(choices, ", ")));
}

int require_status(const Operation& operation, int code) {
    if (find_response(operation, code) == nullptr) {
        std::vector<std::string> statuses;
        std::ranges::transform(operation.responses, std::back_inserter(statuses),
                               &Response::status);
        refuse(fmt::format("the status {}", code), operation, statuses);
    }
    return code;
}

std::set<std::string> example_names(const Response& response, const FixtureShelf& fixtures) {
    std::set<std::string> names = fixtures.example_names(response);
    for (const Content& content : response.contents) {
        for (const Example& example : content.examples) {
            names.insert(example.name);
        }
    }
    names.erase("");
    return names;
}

int require_example(const Operation& operation, const Preferences& preferences,
                    const FixtureShelf& fixtures) {
    const int code = preferences.code;
    std::set<std::string> known;
    for (const Response& response : operation.responses) {
        if (code == 0 || find_response(operation, code) == &response) {
            known.merge(example_names(response, fixtures));
            if (known.contains(preferences.example)) {
                return code != 0 ? code : status_of(response, operation);
            }
        }
    }
    refuse("the example " + abbreviate(preferences.example, 60), operation,
           {known.begin(), known.end()});
}

}  // namespace

ResponseChoice choice_of(const RoutedRequest& call, const Preferences& preferences,
                         const FixtureShelf& fixtures) {
    const Operation& operation = *call.operation;
    ResponseChoice choice{.accept = find_header(call.request.headers, "Accept").value_or(""),
                          .example = preferences.example};
    if (preferences.code != 0) {
        choice.status = require_status(operation, preferences.code);
    }
    if (!choice.example.empty()) {
        choice.status = require_example(operation, preferences, fixtures);
    } else if (!preferences.is_dynamic.value_or(false)) {
        choice.example = find_named_example(operation, call.check.inputs);
    }
    choice.is_chosen = choice.status != 0 || !choice.example.empty();
    if (choice.status == 0) {
        choice.status = choice.example.empty() ? usual_status(operation)
                                               : status_of_example(operation, choice.example);
    }
    return choice;
}

void echo_path(const RoutedRequest& call, Reply& reply) {
    if (reply.provenance != Provenance::generated || !reply.value.is_object() ||
        reply.status >= 300 || !contains(call.operation->path, "{")) {
        return;
    }
    std::map<std::vector<std::string>, std::string> pointers;
    for (const auto& member : reply.value.items()) {
        pointers[split_words(member.key())] = "/" + escape_pointer_token(member.key());
    }
    for (const auto& [parameter, value] : call.check.inputs.parameters) {
        const bool is_last = call.operation->path.ends_with("{" + parameter->name + "}");
        std::vector<std::string> words = split_words(parameter->name);
        if (is_last && !pointers.contains(words) && !words.empty()) {
            words = {words.back()};  // "petId" is the pet's "id".
        }
        const bool is_own = is_last || words != std::vector<std::string>{"id"};
        if (parameter->location == Location::path && is_own && pointers.contains(words) &&
            !offer_value(reply, pointers[words], value)) {
            offer_value(reply, pointers[words], plain_text(value));
        }
    }
}

}  // namespace specgate::mocks
