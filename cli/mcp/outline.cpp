#include "cli/mcp/outline.h"

#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"
#include "specs/schemas/schema.h"
#include "support/text.h"

namespace specgate::inline cli::mcp {
namespace {

constexpr size_t max_inline_size = 2'500;
constexpr size_t max_outline_description = 120;

}  // namespace

Outline::Outline(const Api& api) {
    for (const Schema* schema : api.schemas) {
        if (schema->source) {
            compiled_[&schema->source.value()] = schema;
        }
    }
}

Json Outline::of(const Schema* schema) {
    return schema == nullptr || !schema->source ? Json::object() : condense(schema->source.value());
}

void Outline::refer_to(const std::string& name, const Schema& schema) {
    if (schema.source && seen_.emplace(name, &schema).second) {
        referred_.emplace_back(name, &schema);
    }
}

Json Outline::condense_schema(const Schema& schema) {
    const Json& written = schema.source.value();
    if (!written.is_object()) {
        return written;
    }
    Json kept = Json::object();
    for (const auto& [key, value] : written.get_ref<const Json::object_t&>()) {
        if (key == "description") {
            kept[key] = abbreviate(plain_text(value), max_outline_description);
        } else if (key != "example" && key != "examples") {
            kept[key] = condense(value);
        }
    }
    if (schema.reference != nullptr && kept.contains("$ref")) {
        refer_to(plain_text(kept["$ref"]), *schema.reference);
    }
    return kept;
}

// `written` is a schema, or what holds schemas, or a keyword's plain value.
Json Outline::condense(const Json& written) {
    if (const auto found = compiled_.find(&written); found != compiled_.end()) {
        Json kept = condense_schema(*found->second);
        if (compact_json(kept).size() <= max_inline_size) {
            return kept;
        }
        const auto [name, is_new] = part_names_.try_emplace(
            found->second, "#part-" + std::to_string(part_names_.size() + 1));
        refer_to(name->second, *found->second);
        return {{"$ref", name->second}};
    }
    Json kept = written.is_structured() ? Json(written.type()) : written;
    for (auto child = written.begin(); written.is_structured() && child != written.end(); ++child) {
        (written.is_array() ? kept.emplace_back() : kept[child.key()]) = condense(*child);
    }
    return kept;
}

Json Outline::referred_schemas() {
    Json list = Json::array();
    // Each may refer to more.
    while (list.size() < referred_.size()) {
        const auto [name, schema] = referred_[list.size()];
        Json kept = condense_schema(*schema);
        list.push_back({{"ref", name},
                        {"at", to_string(schema->source.position())},
                        {"schema", std::move(kept)}});
    }
    return list;
}

}  // namespace specgate::inline cli::mcp
