// The resources of an API whose paths are calls: POST /CreateBucket makes what
// GET /GetBucket?id=… reads and POST /bucket/delete?id=… removes.
#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "contracts/http/names.h"
#include "contracts/resources/path_parts.h"
#include "contracts/resources/resources.h"
#include "contracts/resources/verbs.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline contracts {

struct NamedCall {
    const Operation* operation = nullptr;
    std::string verb;
    std::string noun;
    std::string home;  // The path before both.
};

namespace {

// The verb stands before the noun, after it, or in a segment of its own.
std::optional<NamedCall> read_as_call(const Operation& operation) {
    std::vector<std::string> words = split_words(last_segment(operation.path));
    if (contains(operation.path, "{") || words.empty()) {
        return std::nullopt;
    }
    NamedCall call{.operation = &operation, .home = parent_path(operation.path)};
    if (words.back() == "info" || words.back() == "details") {
        call.verb = "get";
        words.pop_back();
    }
    if (!words.empty() && verb_in(words.front()) != Verb::none) {
        call.verb = words.front();
        words.erase(words.begin());
    } else if (call.verb.empty() && verb_in(words.back()) != Verb::none) {
        call.verb = words.back();
        words.pop_back();
    }
    call.noun = noun_of(words.empty() ? last_segment(call.home) : join(words, "_"));
    call.home = words.empty() ? parent_path(call.home) : call.home;
    return call.verb.empty() || call.noun.empty() ? std::nullopt : std::optional(call);
}

bool is_id_of(const NamedCall& call, const std::string& name) {
    return noun_of(name) == "id" || noun_of(name) == call.noun + "id";
}

// A write whose id is optional may well act on all records without it.
const Parameter* find_id_parameter(const NamedCall& call) {
    const Operation& operation = *call.operation;
    const auto found = std::ranges::find_if(operation.parameters, [&](const Parameter& parameter) {
        return parameter.location == Location::query && is_id_of(call, parameter.name) &&
               !is_plural(parameter.name) &&
               (parameter.required || verb_in(call.verb) == Verb::reading);
    });
    return found == operation.parameters.end() ? nullptr : &*found;
}

bool is_creation(const NamedCall& call) {
    return call.operation->method == "POST" && verb_in(call.verb) == Verb::adding;
}

bool is_about_one(const NamedCall& call) {
    return !is_creation(call) && call.verb != "list";
}

bool takes_id(const NamedCall& call) {
    const auto is_id = [&](const std::string& name) { return is_id_of(call, name); };
    return is_about_one(call) &&
           (find_id_parameter(call) || std::ranges::any_of(body_names_of(*call.operation), is_id));
}

// Whereas "add" and "register" may take a record that exists.
bool surely_creates(const NamedCall& call) {
    return is_creation(call) && (call.verb == "create" || call.verb == "new");
}

}  // namespace

void Resources::add_called_resources(const Api& api) {
    std::map<std::string, std::vector<NamedCall>> calls_by_subject;
    for (const Operation& operation : api.operations) {
        if (const std::optional<NamedCall> call = read_as_call(operation)) {
            calls_by_subject[call->home + " " + call->noun].push_back(*call);
        }
    }
    for (const auto& [subject, calls] : calls_by_subject) {
        auto creation = std::ranges::find_if(calls, surely_creates);
        creation = creation != calls.end() ? creation : std::ranges::find_if(calls, is_creation);
        if (creation == calls.end()) {
            continue;
        }
        const bool is_known =
            by_noun_.contains(creation->noun) || by_creator_.contains(creation->operation);
        if (!is_known && std::ranges::any_of(calls, takes_id)) {
            add_called_resource(*creation, calls);
        }
    }
}

void Resources::add_called_resource(const NamedCall& creation,
                                    const std::vector<NamedCall>& calls) {
    ResourceKind& resource =
        resources_.emplace_back(ResourceKind{.key = "id",
                                             .noun = creation.noun,
                                             .creator = creation.operation,
                                             .is_creator_guessed = !surely_creates(creation)});
    by_creator_.emplace(resource.creator, &resource);
    by_noun_[resource.noun].emplace(resource.creator->path, &resource);
    for (const NamedCall& call : calls) {
        const bool is_get = call.operation->method == "GET";
        const Parameter* id = is_about_one(call) ? find_id_parameter(call) : nullptr;
        if (is_get && call.verb == "list") {
            resource.lister = call.operation;
        }
        if (id == nullptr || !by_link_.emplace(id, &resource).second) {
            continue;
        }
        if (orders_deletion(call.verb)) {
            resource.deleter = call.operation;
        } else if (is_get && call.verb == "get") {
            resource.reader = call.operation;
        }
    }
}

}  // namespace specgate::inline contracts
