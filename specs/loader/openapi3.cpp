// Inputs and responses as OpenAPI 3.0, 3.1 and 3.2 write them.
#include <map>

#include "specs/loader/links.h"
#include "specs/loader/versions.h"
#include "specs/model/header_parts.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

Encoding read_encoding(Node node, Style usual) {
    static const std::map<std::string, Style> styles{
        {"simple", Style::simple},
        {"label", Style::label},
        {"matrix", Style::matrix},
        {"form", Style::form},
        {"cookie", Style::form},
        {"spaceDelimited", Style::space_delimited},
        {"pipeDelimited", Style::pipe_delimited},
        {"deepObject", Style::deep_object},
    };
    const Node written = node["style"];
    if (written && !styles.contains(written.text())) {
        written.fail("\"" + written.text() + "\" is not a parameter style");
    }
    const Style style = written ? styles.at(written.text()) : usual;
    return {style, node["explode"].flag_or(style == Style::form), "",
            is_set(node["allowReserved"])};
}

std::vector<Example> read_examples(Loading& loading, Node owner) {
    std::vector<Example> examples;
    if (const Node example = owner["example"]) {
        examples.push_back({"", &example.value(), example.position(), &example.document()});
    }
    if (owner["examples"].is_list()) {
        loading.warn(owner["examples"].position(),
                     "these examples are not used: each needs a name");
        return examples;
    }
    for (const auto& [name, written] : loading.members_of(owner["examples"])) {
        const Node example = loading.follow(written);
        if (const Node value = example["dataValue"] ? example["dataValue"] : example["value"]) {
            examples.push_back({name, &value.value(), value.position(), &value.document()});
        }
    }
    return examples;
}

// Their `content` is not read, since through it a header could refer to itself.
std::vector<Parameter> read_part_headers(Loading& loading, Node owner) {
    std::vector<Parameter> headers;
    for (const auto& [name, written] : loading.members_of(owner["headers"])) {
        const Node node = loading.follow(written);
        headers.push_back({.name = name,
                           .location = Location::header,
                           .required = is_set(node["required"]),
                           .encoding = read_encoding(node, Style::simple),
                           .schema = loading.schemas.compile(node["schema"]),
                           .position = written.position()});
    }
    return headers;
}

void read_field_encodings(Loading& loading, Node node, Content& content) {
    for (const auto& [field, written] : node["encoding"].members()) {
        FieldRules rules{split_header(written["contentType"].text(), ","),
                         read_part_headers(loading, written)};
        Encoding encoding = read_encoding(written, Style::form);
        encoding.media_type = rules.media_types.empty() ? "" : rules.media_types[0];
        content.field_encodings[field] = std::move(encoding);
        content.field_rules[field] = std::move(rules);
    }
}

std::vector<Content> read_contents(Loading& loading, Node owner) {
    std::vector<Content> contents;
    for (const auto& [media_type, written] : loading.members_of(owner["content"])) {
        const Node node = loading.follow(written);
        Content content{.media_type = media_type,
                        .schema = loading.schemas.compile(node["schema"]),
                        .examples = read_examples(loading, node),
                        .position = written.position()};
        if (const Node item = node["itemSchema"]) {
            content.is_sequence = true;
            content.schema = loading.schemas.adopt({.source = item,
                                                    .types = {Type::array},
                                                    .items = loading.schemas.compile(item),
                                                    .reference = content.schema});
        }
        loading.attempt([&] { read_field_encodings(loading, node, content); });
        contents.push_back(std::move(content));
    }
    return contents;
}

void read_value(Loading& loading, Node node, Parameter& parameter) {
    const bool is_simple =
        parameter.location == Location::path || parameter.location == Location::header;
    parameter.encoding = read_encoding(node, is_simple ? Style::simple : Style::form);
    parameter.schema = loading.schemas.compile(node["schema"]);
    parameter.examples = read_examples(loading, node);
    if (const std::vector<Content> contents = read_contents(loading, node); !contents.empty()) {
        parameter.encoding.media_type = contents[0].media_type;
        parameter.schema = contents[0].schema;
        parameter.examples.insert(parameter.examples.end(), contents[0].examples.begin(),
                                  contents[0].examples.end());
    }
}

Parameter read_header(Loading& loading, const std::string& name, Node written) {
    const Node node = loading.documents.follow(written);
    Parameter header{.name = name,
                     .location = Location::header,
                     .required = node["required"].flag_or(false),
                     .position = written.position(),
                     .is_deprecated = is_set(node["deprecated"]),
                     .pending = loading.pending_of(node)};
    read_value(loading, node, header);
    return header;
}

std::vector<Parameter> read_headers(Loading& loading, Node response) {
    std::vector<Parameter> headers;
    for (const auto& named : loading.members_of(response["headers"])) {
        loading.attempt(
            [&] { headers.push_back(read_header(loading, named.first, named.second)); });
    }
    return headers;
}

// OpenAPI 3 says to ignore these, since media types and security schemes describe them.
bool is_ignored(const Parameter& parameter) {
    const std::string name = lowercase(parameter.name);
    return parameter.location == Location::header &&
           (name == "accept" || name == "content-type" || name == "authorization");
}

void add_parameter(Loading& loading, Node written, Operation& operation) {
    Parameter parameter = read_parameter_basics(loading, written);
    read_value(loading, written, parameter);
    if (!is_ignored(parameter)) {
        operation.parameters.push_back(std::move(parameter));
    }
}

void add_body(Loading& loading, Node written, Operation& operation) {
    const Node body = loading.documents.follow(written);
    if (std::vector<Content> contents = read_contents(loading, body); !contents.empty()) {
        operation.body = {.contents = std::move(contents), .position = body.position()};
        operation.body->required = body["required"].flag_or(false);
    }
}

}  // namespace

void read_openapi3_messages(Loading& loading, Node node, const std::vector<Node>& parameters,
                            Operation& operation) {
    for (const Node& written : parameters) {
        loading.attempt([&] { add_parameter(loading, written, operation); });
    }
    loading.attempt([&] { add_body(loading, node["requestBody"], operation); });
    for (auto& [response, written] : responses_of(loading, node)) {
        response.headers = read_headers(loading, written);
        response.contents = read_contents(loading, written);
        response.links = read_links(loading, written);
        operation.responses.push_back(std::move(response));
    }
}

}  // namespace specgate::inline specs
