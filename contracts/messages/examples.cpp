#include "contracts/messages/examples.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "contracts/messages/read_examples.h"
#include "specs/documents/json_text.h"
#include "specs/model/media_types.h"
#include "specs/samples/sample.h"
#include "specs/schemas/evaluate.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

std::vector<Example> own_or_schemas(const std::vector<Example>& own, const Schema* schema) {
    const Schema* exemplified = own.empty() ? find_exemplified(schema) : nullptr;
    if (exemplified == nullptr) {
        return own;
    }
    const Node first = exemplified->examples[0];
    return {{"", &first.value(), first.position()}};
}

Json checked(ReadExample read, const Example& example) {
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

bool has_example(const Content& content, const std::string& name) {
    return std::ranges::count(content.examples, name, &Example::name) > 0;
}

bool has_example(const Response& response, const std::string& name) {
    return std::ranges::any_of(response.contents,
                               [&](const Content& content) { return has_example(content, name); });
}

std::vector<const Response*> paired_responses(const Operation& operation, const std::string& name) {
    static const Pattern says_nothing(R"(^(default|(example|sample)[ _-]?\d*)?$)");
    std::vector<const Response*> paired;
    for (const Response& response : operation.responses) {
        if (has_example(response, name) && !says_nothing.matches(lowercase(name))) {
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
    return checked(read_example(*example.value, parameter, Direction::request), example);
}

Json value_of(const Example& example, const Content& content) {
    const Json& value = *example.value;
    ReadExample read = read_example(value, content.schema, Direction::request);
    if (read.mismatches.empty() || !value.is_string()) {
        return checked(std::move(read), example);
    }
    // Text is the body as it is to be sent.
    if (!is_json(content.media_type)) {
        return value;
    }
    const Json parsed = parse_json(plain_text(value)).value_or(value);
    return checked(read_example(parsed, content.schema, Direction::request), example);
}

}  // namespace specgate::inline contracts
