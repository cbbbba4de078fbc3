// Changes to how the fields of a form, or the parts of a multipart body, are written.
#include <algorithm>

#include <fmt/format.h>

#include "specs/diff/parts.h"
#include "specs/model/media_types.h"
#include "specs/schemas/children.h"

namespace specgate::inline specs {
namespace {

// One field in one version.
struct FormField {
    Encoding encoding;
    FieldRules rules;
    Conjunction schemas;
};

FormField field_of(const Content& content, const std::string& name) {
    FormField field{.schemas = schemas_of_member(with_alternatives({content.schema}), name)};
    if (content.field_encodings.contains(name)) {
        field.encoding = content.field_encodings.at(name);
        field.rules = content.field_rules.at(name);
    }
    return field;
}

// What OpenAPI implies where `contentType` is left out.
std::string implied_type_of(const Conjunction& schemas) {
    const Conjunction possible = with_alternatives(schemas);
    const Conjunction own = any_has_type(possible, Type::array)
                                ? with_alternatives(schemas_of_item(possible, 0))
                                : possible;
    if (any_has_type(own, Type::object) || !property_names(own).empty()) {
        return "application/json";
    }
    const auto is_encoded = [](const Schema* schema) {
        return is_binary(*schema) || !schema->content_encoding.empty() ||
               !schema->content_media_type.empty();
    };
    const auto is_untyped = [](const Schema* schema) { return schema->types.empty(); };
    return std::ranges::any_of(own, is_encoded) || std::ranges::all_of(own, is_untyped)
               ? "application/octet-stream"
               : "text/plain";
}

// Bytes of no particular type may be a file of any.
std::vector<std::string> part_types_of(const FormField& field) {
    std::vector<std::string> types = field.rules.media_types;
    if (types.empty()) {
        types.push_back(implied_type_of(field.schemas));
    }
    std::ranges::replace(types, std::string("application/octet-stream"), std::string("*/*"));
    return types;
}

void tell_part_types(const std::vector<std::string>& types, const std::vector<std::string>& others,
                     const std::string& outcome, const Subject& part, Ledger& ledger) {
    for (const std::string& type : types) {
        const auto covers = [&](const std::string& other) { return admits(other, type); };
        if (std::ranges::none_of(others, covers)) {
            ledger.add(fmt::format("{}-part-type-{}", noun_of(part.message), outcome),
                       fmt::format("{} may {} be {}", part.name,
                                   outcome == "added" ? "now" : "no longer", type),
                       part.places);
        }
    }
}

void compare_part(const FormField& before, const FormField& after, const Subject& part,
                  Ledger& ledger) {
    // Swagger 2.0 cannot state a part's type.
    const bool is_stated = !before.rules.media_types.empty() || !after.rules.media_types.empty();
    if (is_stated && !ledger.is_conversion()) {
        tell_part_types(part_types_of(before), part_types_of(after), "removed", part, ledger);
        tell_part_types(part_types_of(after), part_types_of(before), "added", part, ledger);
    }
    compare_headers({before.rules.headers, after.rules.headers}, part, ledger);
}

void compare_encodings(Encoding was, Encoding is, const Schema* schema, const Subject& field,
                       Ledger& ledger) {
    // A type that only one version states may be the one that was implied.
    if (was.media_type.empty() || is.media_type.empty()) {
        was.media_type = is.media_type = "";
    }
    const std::string old_text = describe_encoding(was, schema);
    const std::string new_text = describe_encoding(is, schema);
    if (old_text != new_text) {
        ledger.add(
            fmt::format("{}-encoding-changed", noun_of(field.message)),
            fmt::format("{} is now written {}, and was written {}", field.name, new_text, old_text),
            field.places);
    }
}

}  // namespace

void compare_fields(const Content& before, const Content& after, Direction message,
                    Ledger& ledger) {
    const bool has_parts = essence_of(after.media_type).starts_with("multipart/");
    if (!has_parts && essence_of(after.media_type) != url_encoded) {
        return;
    }
    for (const std::string& name : property_names(with_alternatives({before.schema}))) {
        FormField was = field_of(before, name);
        FormField is = field_of(after, name);
        if (is.schemas.empty()) {
            continue;
        }
        const Subject field{"the field " + name, message, places_of(before, after)};
        if (has_parts) {
            compare_part(was, is, field, ledger);
            was.encoding.media_type = is.encoding.media_type = "";
        } else if (message == Direction::request) {
            compare_reserved(was.encoding, is.encoding, field, ledger);
        }
        compare_encodings(was.encoding, is.encoding, was.schemas.front(), field, ledger);
        if (!ledger.is_conversion()) {
            ledger.add_if_toggled("parameter-empty-value",
                                  {was.rules.allows_empty, is.rules.allows_empty}, field.name,
                                  "allowed to be empty", field.places);
        }
    }
}

}  // namespace specgate::inline specs
