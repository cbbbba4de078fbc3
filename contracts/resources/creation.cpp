#include "contracts/resources/creation.h"

#include <algorithm>

#include "contracts/http/names.h"
#include "contracts/http/read_path.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline contracts {
namespace {

bool can_be_id(const Json& value) {
    return value.is_number() || (value.is_string() && !plain_text(value).empty());
}

std::optional<Extract> from_request(const std::string& source, const Interaction& call) {
    const Json* value = nullptr;
    if (source.starts_with("body")) {
        value = find_value(call.inputs, {nullptr, parse_reference(source).fragment});
    } else if (const Parameter* parameter = find_parameter(*call.operation, source)) {
        value = find_value(call.inputs, {parameter});
    }
    return value != nullptr ? std::optional(Extract{*value}) : std::nullopt;
}

std::optional<Extract> from_response(const std::string& source, const HttpResponse& response) {
    if (source.starts_with("header.")) {
        const std::string name = source.substr(source.find('.') + 1);
        const std::optional<std::string> text = find_header(response.headers, name);
        return text ? std::optional(Extract{.value = repair_utf8(*text), .header = name})
                    : std::nullopt;
    }
    const std::string pointer = parse_reference(source).fragment;
    const Json body = parse_json(response.body).value_or(nullptr);
    const Json* value = find_at(body, pointer);
    return value != nullptr && !value->is_null() ? std::optional(Extract{*value, pointer})
                                                 : std::nullopt;
}

std::optional<Extract> evaluate_one(const std::string& expression, const Interaction& call) {
    const std::string source = expression.substr(expression.find('.') + 1);
    if (expression.starts_with("$request.")) {
        return from_request(source, call);
    }
    if (expression.starts_with("$response.")) {
        return from_response(source, call.response);
    }
    return expression == "$statusCode" ? std::optional(Extract{call.response.status})
                                       : std::nullopt;
}

// Keeps the member that fits the resource's id best.
struct IdSearch {
    const ResourceKind& resource;
    KeyFit best_fit = KeyFit::none;
    std::optional<Extract> best;

    void consider(const Json& object, const std::optional<std::string>& pointer) {
        for (auto member = object.begin(); object.is_object() && member != object.end(); ++member) {
            const KeyFit fit =
                can_be_id(*member) ? fit_as_key(resource, member.key()) : KeyFit::none;
            // An id that we sent may have been ignored, so only the very name counts there.
            const bool counts =
                pointer || (fit >= KeyFit::close && (!best || !names_an_id(member.key())));
            if (fit > best_fit && counts) {
                best_fit = fit;
                best = Extract{.value = *member, .is_guess = fit == KeyFit::loose};
                best->pointer =
                    pointer ? std::optional(*pointer + "/" + escape_pointer_token(member.key()))
                            : std::nullopt;
            }
        }
    }
};

std::optional<Extract> find_id_by_name(const ResourceKind& resource, const Interaction& call) {
    const Json body = parse_json(call.response.body).value_or(nullptr);
    IdSearch search{resource};
    if (is_safe_method(call.operation->method)) {
        const std::string first = find_list(body).value_or("") + "/0";
        const Json* item = find_at(body, first);
        search.consider(item != nullptr ? *item : Json(), first);
        return item != nullptr && can_be_id(*item) ? Extract{*item, first} : search.best;
    }
    search.consider(body, "");
    for (auto member = body.begin(); !search.best && body.is_object() && member != body.end();
         ++member) {
        if (is_envelope(member.key()) || noun_of(member.key()) == resource.noun) {
            search.consider(*member, "/" + escape_pointer_token(member.key()));
        }
    }
    search.consider(call.inputs.body, std::nullopt);
    if (!search.best && can_be_id(body)) {
        return Extract{.value = body,
                       .pointer = "",
                       .is_guess = body.is_string() && call.response.status != 201};
    }
    return search.best;
}

}  // namespace

std::optional<Extract> evaluate_expression(const Json& expression, const Interaction& call) {
    std::string text = expression.is_string() ? plain_text(expression) : "";
    if (text.starts_with("$request.") || text.starts_with("$response.") || text == "$statusCode") {
        return evaluate_one(text, call);
    }
    if (!contains(text, "{$")) {
        return Extract{expression};
    }
    for (size_t open = 0; (open = text.find("{$", open)) != std::string::npos;) {
        const size_t close = text.find('}', open);
        std::optional<Extract> part = evaluate_one(text.substr(open + 1, close - open - 1), call);
        if (!part || close == std::string::npos || close - open + 1 == text.size()) {
            return part;
        }
        text.replace(open, close - open + 1, plain_text(part->value));
        open += plain_text(part->value).size();
    }
    return Extract{text};
}

// The URL may be absolute, and may have a base path that the spec leaves out.
std::optional<Extract> find_id_in_location(const ResourceKind& resource, const Interaction& call) {
    const std::string url = find_header(call.response.headers, "Location").value_or("");
    std::vector<std::string> segments = split(path_of_url(url), '/');
    std::erase(segments, "");
    const std::string& item = resource.item_path;
    if (segments.empty() || resource.key.empty() || item.empty()) {
        return std::nullopt;
    }
    const bool is_in_collection =
        segments.size() > 1 && (segments[segments.size() - 2] == resource.collection ||
                                resource.collection.ends_with('}'));
    const auto values = match_path(item.substr(item.rfind('/') + 1), segments.back());
    if (!values || !values->contains(resource.key) || (!is_in_collection && contains(url, "/"))) {
        return std::nullopt;
    }
    return Extract{.value = repair_utf8(percent_decode(values->at(resource.key))),
                   .header = "Location",
                   .is_last_segment = true};
}

std::optional<Extract> find_id(const ResourceKind& resource, const Interaction& call) {
    const bool is_creation = call.operation == resource.creator;
    std::optional<Extract> located = find_id_in_location(resource, call);
    if (is_creation && !resource.expression.empty()) {
        std::optional<Extract> linked = evaluate_expression(resource.expression, call);
        return linked && lowercase(linked->header) == "location" && located ? located : linked;
    }
    if (is_creation && is_made_at_its_key(resource)) {
        const auto last = call.operation->path.rfind('{') + 1;
        return from_request(
            "path." + call.operation->path.substr(last, call.operation->path.rfind('}') - last),
            call);
    }
    std::optional<Extract> named = find_id_by_name(resource, call);
    return located && (!named || named->is_guess || !named->pointer) ? located : named;
}

bool lists_id(const Interaction& list, const ResourceKind& resource, const Json& id) {
    const Json body = parse_json(list.response.body).value_or(nullptr);
    const Json& items = *find_at(body, find_list(body).value_or(""));
    return items.is_array() && std::any_of(items.begin(), items.end(), [&](const Json& item) {
               IdSearch search{resource};
               search.consider(item, "");
               return search.best && plain_text(search.best->value) == plain_text(id);
           });
}

std::optional<std::string> find_list(const Json& body) {
    if (body.is_primitive() || body.is_array()) {
        return body.is_array() ? std::optional("") : std::nullopt;
    }
    std::optional<std::string> longest;
    for (const auto& member : body.items()) {
        const bool may_hold = member.value().is_array() || is_envelope(member.key());
        const std::optional<std::string> inner =
            may_hold ? find_list(member.value()) : std::nullopt;
        const std::string pointer = "/" + escape_pointer_token(member.key()) + inner.value_or("");
        if (inner &&
            (!longest || find_at(body, pointer)->size() > find_at(body, *longest)->size())) {
            longest = pointer;
        }
    }
    return longest;
}

}  // namespace specgate::inline contracts
