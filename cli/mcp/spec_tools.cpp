// The tools that read a spec, so that an agent need not open the file.
#include <algorithm>

#include <nlohmann/json.hpp>

#include "cli/mcp/outline.h"
#include "cli/mcp/tool.h"
#include "cli/mcp/workspace.h"
#include "specs/documents/document.h"
#include "support/text.h"

namespace specgate::inline cli::mcp {
namespace {

constexpr size_t max_summary = 120;
constexpr size_t max_description = 1'500;

// The model holds no prose, so it is read from the document.
std::string prose_of(const Api& api, const Operation& operation, const std::string& key) {
    const Node paths = api.documents[0]->root()["paths"];
    const Node prose = paths.step(operation.path).step(lowercase(operation.method)).step(key);
    return prose.is_text() ? prose.text() : "";
}

void add_if_any(Json& object, const char* name, const std::string& text) {
    if (!text.empty()) {
        object[name] = text;
    }
}

Json brief_of(const Api& api, const Operation& operation) {
    Json brief{{"operation", name_of(operation)}};
    add_if_any(brief, "id", operation.id);
    add_if_any(brief, "summary", abbreviate(prose_of(api, operation, "summary"), max_summary));
    add_if_any(brief, "pending", operation.pending.reason);
    if (operation.is_deprecated) {
        brief["deprecated"] = true;
    }
    return brief;
}

Json list_specs(Workspace& workspace, const Json& /*arguments*/) {
    return {{"specs", workspace.specs()}};
}

Json list_operations(Workspace& workspace, const Json& arguments) {
    const Api& api = workspace.api(arguments);
    const std::vector<std::string> words = split(lowercase(text_of(arguments, "search")), ' ');
    Json operations = Json::array();
    for (const Operation& operation : api.operations) {
        const std::string text = lowercase(
            join({name_of(operation), operation.id, prose_of(api, operation, "summary")}, " "));
        if (std::ranges::all_of(words,
                                [&](const auto& word) { return holds_pattern(text, word); })) {
            operations.push_back(brief_of(api, operation));
        }
    }
    return {{"spec", api.files[0]}, {"base_path", api.base_path}, {"operations", operations}};
}

Json describe(const std::vector<Parameter>& parameters, Outline& outline) {
    Json list = Json::array();
    for (const Parameter& parameter : parameters) {
        list.push_back({{"name", parameter.name},
                        {"in", name_of(parameter.location)},
                        {"required", parameter.required},
                        {"schema", outline.of(parameter.schema)}});
    }
    return list;
}

Json describe(const std::vector<Content>& contents, Outline& outline) {
    Json by_type = Json::object();
    for (const Content& content : contents) {
        Json& entry = by_type[content.media_type];
        entry["schema"] = outline.of(content.schema);
        for (const Example& example : content.examples) {
            if (!example.name.empty()) {
                entry["examples"].push_back(example.name);
            }
        }
    }
    return by_type;
}

Json describe(const std::vector<Response>& responses, Outline& outline) {
    Json list = Json::array();
    for (const Response& response : responses) {
        list.push_back({{"status", response.status},
                        {"headers", describe(response.headers, outline)},
                        {"content", describe(response.contents, outline)}});
    }
    return list;
}

Json describe(const std::vector<SecurityRequirement>& alternatives) {
    Json list = Json::array();
    for (const SecurityRequirement& requirement : alternatives) {
        Json& schemes = list.emplace_back(Json::object());
        for (const SecurityScheme& scheme : requirement) {
            schemes[scheme.name] =
                trim(join({std::string(name_of(scheme.location)), scheme.key, scheme.prefix}, " "));
        }
    }
    return list;
}

Json describe_operation(Workspace& workspace, const Json& arguments) {
    const Api& api = workspace.api(arguments);
    const Operation& operation = operation_of(api, arguments);
    Outline outline(api);
    Json result = brief_of(api, operation);
    add_if_any(result, "description",
               abbreviate(prose_of(api, operation, "description"), max_description));
    result["at"] = to_string(operation.position);
    result["security"] = describe(operation.security);
    result["parameters"] = describe(operation.parameters, outline);
    if (operation.body) {
        result["body"] = {{"required", operation.body->required},
                          {"content", describe(operation.body->contents, outline)}};
    }
    if (operation.latency) {
        result["max_latency_ms"] = operation.latency->milliseconds;
    }
    result["responses"] = describe(operation.responses, outline);
    result["schemas"] = outline.referred_schemas();
    return result;
}

}  // namespace

std::vector<Tool> spec_tools() {
    return {{.name = "list_specs",
             .help = "List the project's OpenAPI specs.",
             .lists = {"specs"},
             .answer = list_specs},
            {.name = "list_operations",
             .help = "List or search a spec's operations.",
             .arguments = {spec_argument,
                           {"search", "string",
                            "Words that the method, path, operationId and summary must hold."}},
             .lists = {"operations"},
             .answer = list_operations},
            {.name = "describe_operation",
             .help = "Show an operation's parameters, body, responses and security. `schemas` has "
                     "what their $refs stand for.",
             .arguments = {spec_argument, operation_argument},
             .lists = {"parameters", "responses", "schemas"},
             .answer = describe_operation}};
}

}  // namespace specgate::inline cli::mcp
