#include "assertions/languages/go_literals.h"

#include <algorithm>
#include <utility>

#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

const Node* find_type(const Node& node, std::string_view name, int depth) {
    for (const Node& child : node.children) {
        if (child.kind == "type_spec" && child["name"].text == name) {
            return &child["type"];
        }
        if (const Node* found = depth == 0 ? nullptr : find_type(child, name, depth - 1)) {
            return found;
        }
    }
    return nullptr;
}

// Looks among the file's types and those at the top of its functions.
const Node& definition_of(const Node& type, const Lowering& lowering) {
    if (type.kind == "pointer_type") {
        return definition_of(type.at(0), lowering);
    }
    const bool may_be_own =
        type.kind == "type_identifier" && !is_listed(type.text, "string int byte any");
    const Node* definition = may_be_own ? find_type(lowering.syntax().root, type.text, 3) : nullptr;
    return definition != nullptr ? *definition : type;
}

Code zero_of(const Node& type, const Node& row, const Lowering& lowering) {
    if (type.text == "string") {
        return lowering.make(row, Shape::text);
    }
    if (is_listed(type.text, "int int32 int64 uint uint32 uint64 float64 time.Duration")) {
        return lowering.make(row, Shape::number, "0");
    }
    return lowering.make(row, Shape::name, type.text == "bool" ? "false" : "nil");
}

Code lower_literal(const Node& literal, const Node& type, const Lowering& lowering);

Code lower_element(const Node& element, const Node& type, const Lowering& lowering) {
    const Node& value = element.at(0);
    return value.kind == "literal_value" ? lower_literal(value, type, lowering)
                                         : lowering.lower(value);
}

const Node& value_for(const Node& row, std::string_view field, size_t position) {
    if (row.at(0).kind != "keyed_element") {
        return row.at(position);
    }
    const auto found = std::ranges::find_if(
        row.children, [&](const Node& entry) { return entry["key"].text == field; });
    return found == row.children.end() ? row["none"] : (*found)["value"];
}

Code lower_row(const Node& row, const Node& type, const Lowering& lowering) {
    Code fields = lowering.make(row, Shape::map);
    for (const Node* declaration : select(type, "field_declaration_list/*")) {
        const Node& field_type = (*declaration)["type"];
        for (const Node* name : select(*declaration, "name")) {
            const Node& value = value_for(row, name->text, fields.parts.size());
            Code code = value.kind.empty() ? zero_of(field_type, row, lowering)
                                           : lower_element(value, field_type, lowering);
            fields.parts.push_back(
                lowering.make(row, Shape::keyword, name->text, codes(std::move(code))));
        }
    }
    return fields;
}

Code lower_literal(const Node& literal, const Node& type, const Lowering& lowering) {
    if (type.kind == "struct_type") {
        return lower_row(literal, type, lowering);
    }
    const Node& inner = definition_of(select_one(type, "element,value"), lowering);
    const bool is_keyed = type.kind == "map_type" || literal.at(0).kind == "keyed_element";
    Code collection = lowering.make(literal, is_keyed ? Shape::map : Shape::list);
    for (const Node& element : literal.children) {
        if (element.kind != "keyed_element") {
            collection.parts.push_back(lower_element(element, inner, lowering));
            continue;
        }
        Code value = lower_element(element["value"], inner, lowering);
        collection.parts.push_back(
            type.kind == "map_type"
                ? lowering.make(element, Shape::list, {},
                                codes(lowering.lower(element["key"]), std::move(value)))
                : lowering.make(element, Shape::keyword, element["key"].text,
                                codes(std::move(value))));
    }
    return collection;
}

}  // namespace

Code lower_go_literal(const Node& node, const Lowering& lowering) {
    const Node& type = node["type"];
    Code literal = lower_literal(node["body"], type, lowering);
    if (!is_listed(type.kind, "type_identifier qualified_type generic_type")) {
        return literal;
    }
    // The code under test may change a value of a named type, so it is known only by how it began.
    literal.shape = Shape::call;
    literal.parts.insert(literal.parts.begin(), lowering.lower(type));
    return literal;
}

}  // namespace specgate::inline assertions::reading
