#include "contracts/examples.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "contracts/reading/examples.h"
#include "contracts/reading/parameters.h"
#include "specs/documents/json_text.h"
#include "specs/media_types.h"
#include "specs/schemas/evaluate.h"
#include "support/text.h"

namespace specgate {
namespace {

constexpr EvaluationRules in_request{Direction::request};

std::vector<Example> own_or_schemas(const std::vector<Example>& own, const Schema* schema) {
    if (!own.empty() || schema == nullptr) {
        return own;
    }
    // Only through $ref: the example of one part of an allOf is not one of the whole.
    for (int hops = 0; schema != nullptr && hops < 20; schema = schema->reference, ++hops) {
        if (!schema->examples.empty()) {
            return {{"", &schema->examples[0].value(), schema->examples[0].position()}};
        }
    }
    return {};
}

Json checked(Json value, const Schema& schema, const Example& example) {
    ReadExample read = read_example(std::move(value), &schema, Direction::request);
    if (!read.mismatches.empty()) {
        const Mismatch& first = read.mismatches.front();
        throw Error(example.position, "the example contradicts its schema: " +
                                          (first.pointer.empty() ? "it" : first.pointer) + " " +
                                          first.problem);
    }
    return std::move(read.value);
}

}  // namespace

std::vector<Example> examples_of(const Parameter& parameter) {
    return own_or_schemas(parameter.examples, parameter.schema);
}

std::vector<Example> examples_of(const Content& content) {
    return own_or_schemas(content.examples, content.schema);
}

std::vector<const Response*> paired_responses(const Operation& operation, const std::string& name) {
    static const Pattern says_nothing(R"(^(default|(example|sample)[ _-]?\d*)?$)");
    const auto shows_it = [&](const Content& content) {
        return std::ranges::count(content.examples, name, &Example::name) > 0;
    };
    std::vector<const Response*> paired;
    for (const Response& response : operation.responses) {
        if (std::ranges::any_of(response.contents, shows_it) &&
            !says_nothing.matches(lowercase(name))) {
            paired.push_back(&response);
        }
    }
    return paired;
}

bool illustrates_error(const Operation& operation, const std::string& name) {
    const std::vector<const Response*> paired = paired_responses(operation, name);
    return !paired.empty() && std::ranges::all_of(paired, [](const Response* response) {
        return response->status >= "4";
    });
}

Json value_of(const Example& example, const Parameter& parameter) {
    const Json& value = *example.value;
    if (parameter.schema == nullptr || is_valid(*parameter.schema, value, in_request)) {
        return value;
    }
    // It travels as text, so `example: 7` is as good as `example: "7"`.
    const Json read =
        value.is_primitive() && !value.is_null()
            ? decode_text_value(plain_text(value), *parameter.schema, parameter.encoding)
            : value;
    return checked(read, *parameter.schema, example);
}

Json value_of(const Example& example, const Content& content) {
    const Json& value = *example.value;
    if (content.schema == nullptr || is_valid(*content.schema, value, in_request)) {
        return value;
    }
    if (!value.is_string()) {
        return checked(value, *content.schema, example);
    }
    // Text is the body as it is to be sent.
    if (!is_json(content.media_type)) {
        return value;
    }
    return checked(parse_json(plain_text(value)).value_or(value), *content.schema, example);
}

}  // namespace specgate
