// Cover for a test whose request the spec refused and now accepts, or the other way round, or
// that sent an input which the spec has withdrawn.
#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "assertions/model/accepted_numbers.h"
#include "assertions/model/requests.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"
#include "loosening/cover/elements.h"
#include "loosening/cover/field_claims.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

struct RequestFlaw {
    std::string wording;  // "/note is missing"
    Position position;
};

struct SentInputs {
    std::optional<Json> body;
    Json query = Json::object();
    Json headers = Json::object();
};

// The object in an input: a literal, one in `json.dumps(...)`, JSON text, or `.param("limit", 60)`.
std::optional<Json> object_in(const Term& term) {
    if (is_call(term) && term->operands.size() == 3 && is_string(term->operands[1])) {
        return Json{{term->operands[1]->text, json_of(term->operands[2]).value_or(computed_value)}};
    }
    const Term written = find_part(term, [](const Term& part) {
        return is_map(part) || (is_string(part) && trim(part->text).starts_with('{'));
    });
    return is_string(written) ? parse_json(written->text) : json_of(written);
}

void add_input(const std::string& name, const Json& value, SentInputs& inputs) {
    const bool holds_headers = value.contains("Content-Type") || value.contains("Authorization") ||
                               value.contains("Accept");
    if (has_word(name, "param params query") && value.is_object()) {
        inputs.query.update(value);
    } else if (value.is_object() && (has_word(name, "header headers set") || holds_headers)) {
        inputs.headers.update(value);
    } else if (name.empty() &&
               (value.contains("body") || value.contains("params") || value.contains("headers"))) {
        for (const auto& option : value.items()) {
            add_input(option.key(), option.value(), inputs);  // The options of `fetch`.
        }
    } else if (name.empty() || has_word(name, "json data body send content dumps stringify")) {
        inputs.body = value.is_string() ? parse_json(plain_text(value)) : std::optional(value);
    }
}

Json query_in(const Term& url) {
    Json query = Json::object();
    const std::string text = template_of(url);
    const size_t mark = text.find('?');
    if (mark == std::string::npos) {
        return query;
    }
    for (const std::string& pair : split(text.substr(mark + 1), '&')) {
        const std::string value = percent_decode(pair.substr(pair.find('=') + 1));
        query[pair.substr(0, pair.find('='))] = contains(value, "{}") ? computed_value : value;
    }
    return query;
}

SentInputs inputs_of(const Term& request) {
    SentInputs inputs{.query = query_in(request->operands[0])};
    for (const Term& input : parts_of(request).subspan(1)) {
        const bool is_named = is_keyword(input) || is_call(input);
        if (const std::optional<Json> value = object_in(input)) {
            add_input(is_named ? facet_of(input) : "", *value, inputs);
        }
    }
    return inputs;
}

std::optional<RequestFlaw> flaw_in(const Json& value, const Schema* schema,
                                   const std::string& name) {
    for (const Mismatch& mismatch : schema != nullptr
                                        ? evaluate(*schema, value, {Direction::request})
                                        : std::vector<Mismatch>()) {
        const Json* part = find_at(value, mismatch.pointer);
        if (part == nullptr || *part != computed_value) {
            return RequestFlaw{fmt::format("{}{} {}", name, mismatch.pointer, mismatch.problem),
                               mismatch.position};
        }
    }
    return std::nullopt;
}

std::optional<RequestFlaw> flaw_in(const Json& sent, const Parameter& parameter) {
    for (const auto& entry : sent.items()) {
        if (lowercase(entry.key()) == lowercase(parameter.name)) {
            // A number may be written as text, and the other way round.
            const std::string text = plain_text(entry.value());
            const auto flaw =
                flaw_in(parse_json(text).value_or(text), parameter.schema, parameter.name);
            return flaw && flaw_in(text, parameter.schema, parameter.name) ? flaw : std::nullopt;
        }
    }
    const RequestFlaw absence{parameter.name + " is missing", parameter.position};
    return parameter.required ? std::optional(absence) : std::nullopt;
}

// What the spec finds wrong with the body, query and headers, as far as the test writes them out.
std::optional<RequestFlaw> find_flaw(const Term& request, const Operation& operation) {
    const SentInputs inputs = inputs_of(request);
    for (const Parameter& parameter : operation.parameters) {
        const bool is_shown =
            parameter.location == Location::query || parameter.location == Location::header;
        const Json& sent = parameter.location == Location::query ? inputs.query : inputs.headers;
        if (auto flaw = is_shown ? flaw_in(sent, parameter) : std::nullopt) {
            return flaw;
        }
    }
    const bool has_body = inputs.body && operation.body && !operation.body->contents.empty();
    return has_body ? flaw_in(*inputs.body, operation.body->contents[0].schema, "body ")
                    : std::nullopt;
}

// Whether the assertion is gone, or accepts in addition only documented statuses of this class.
bool now_expects(int status_class, const CoverQuestion& question) {
    const AssertionMatch& match = question.match;
    if (!is_about_status(*match.before) || !is_edited_number(match, question.kind)) {
        return is_dropped(match);
    }
    return std::ranges::all_of(
        newly_accepted_statuses(match.before->claim, match.after->claim), [&](int status) {
            return status / 100 == status_class && find_response(question.head, status) != nullptr;
        });
}

Cover cover_by_acceptance(const Term& request, const Operation& base, const Operation& head) {
    const std::optional<RequestFlaw> old_flaw = find_flaw(request, base);
    if (!old_flaw) {
        return {};
    }
    if (const std::optional<RequestFlaw> flaw = find_flaw(request, head)) {
        return {false,
                fmt::format("{} still refuses this request: {}", name_of(head), flaw->wording),
                flaw->position, "allowing this request"};
    }
    return {true,
            fmt::format("{} now accepts this request, which it refused: {}", name_of(head),
                        old_flaw->wording),
            head.position};
}

bool has_parameter(const Operation& operation, Location location, const std::string& name) {
    return std::ranges::any_of(operation.parameters, [&](const Parameter& parameter) {
        return parameter.location == location && lowercase(parameter.name) == lowercase(name);
    });
}

bool has_body_field(const Operation& operation, const std::string& pointer) {
    return operation.body && std::ranges::any_of(operation.body->contents, [&](const Content& one) {
               return !schemas_at(one.schema, pointer).empty();
           });
}

// Of the members of `value`, at any depth, the first that only base describes. Empty if none is.
std::string find_withdrawn_field(const Json& value, const Json::json_pointer& place,
                                 const CoverQuestion& question) {
    if (!value.is_structured()) {
        return "";
    }
    for (const auto& member : value.items()) {
        const Json::json_pointer inner = place / member.key();
        if (has_body_field(question.base, inner.to_string()) &&
            !has_body_field(question.head, inner.to_string())) {
            return inner.to_string();
        }
        if (std::string field = find_withdrawn_field(member.value(), inner, question);
            !field.empty()) {
            return field;
        }
    }
    return "";
}

// An input that the request sends, and that the operation had at base only. Empty if there is none.
std::string find_withdrawn_input(const Term& request, const CoverQuestion& question) {
    const SentInputs inputs = inputs_of(request);
    for (const Location location : {Location::query, Location::header}) {
        const Json& sent = location == Location::query ? inputs.query : inputs.headers;
        for (const auto& entry : sent.items()) {
            if (has_parameter(question.base, location, entry.key()) &&
                !has_parameter(question.head, location, entry.key())) {
                return entry.key();
            }
        }
    }
    return inputs.body ? find_withdrawn_field(*inputs.body, Json::json_pointer(), question) : "";
}

// A test that still calls the operation as often has only dropped the input, and then a check too.
bool is_request_dropped(const AssertionMatch& match) {
    return is_dropped(match) && (match.successor == nullptr ||
                                 match.successor->requests.size() < match.test->requests.size());
}

}  // namespace

Cover cover_request(const CoverQuestion& question, const Term& request) {
    const auto& [match, kind, base, head] = question;

    const std::string input =
        is_request_dropped(match) ? find_withdrawn_input(request, question) : "";
    if (!input.empty()) {
        return {true, fmt::format("{} no longer takes `{}`", name_of(head), input), head.position};
    }
    const int status = expected_status_of(match).value_or(0);
    if ((status == 400 || status == 422) && now_expects(2, question)) {
        return cover_by_acceptance(request, base, head);
    }
    if (status == 401 && needs_credentials(base) && now_expects(2, question)) {
        return needs_credentials(head)
                   ? Cover{false, name_of(head) + " still needs credentials", head.position,
                           "removing its security"}
                   : Cover{true, name_of(head) + " no longer needs credentials", head.position};
    }
    // A stricter spec does not excuse a deleted test, which could have sent a valid request.
    const bool is_refused = !is_dropped(match) || kind == Kind::table_row_removed;
    if (status / 100 == 2 && is_refused && now_expects(4, question) && !find_flaw(request, base)) {
        if (const std::optional<RequestFlaw> flaw = find_flaw(request, head)) {
            return {true,
                    fmt::format("{} now refuses this request: {}", name_of(head), flaw->wording),
                    flaw->position};
        }
    }
    return {};
}

}  // namespace specgate::inline loosening
