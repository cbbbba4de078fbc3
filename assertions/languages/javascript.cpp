// JavaScript and TypeScript.
#include <utility>

#include "assertions/languages/dialect.h"
#include "support/text.h"

extern "C" const TSLanguage* tree_sitter_javascript();
extern "C" const TSLanguage* tree_sitter_typescript();
extern "C" const TSLanguage* tree_sitter_tsx();

namespace specgate::inline assertions::reading::javascript {
namespace {

using enum Shape;

const std::vector<Rule> rules = {
    {"lexical_declaration variable_declaration enum_body", sequence, "*+"},
    {"type_annotation interface_declaration type_alias_declaration decorator", nothing},
    {"template_string", text},
    {"regex", operation, "pattern", "=regex"},
    {"regex_pattern", text, "", "."},
    {"array array_pattern", list, "*+"},
    {"object object_pattern", map, "*+"},
    {"pair pair_pattern", keyword, "value", "key"},
    {"spread_element rest_pattern", operation, "0", "=..."},
    {"member_expression", member, "object", "property"},
    {"subscript_expression", item, "object index"},
    {"new_expression", call, "constructor arguments/*+"},
    {"as_expression satisfies_expression", inner, "0"},
    {"type_assertion", inner, "-1"},
    {"augmented_assignment_expression", assign, "left right", "operator"},
    {"assignment_pattern object_assignment_pattern", declare, "left right"},
    {"required_parameter optional_parameter", declare, "pattern value"},
    {"field_definition public_field_definition enum_assignment", declare, "name,property value"},
    {"arrow_function function_expression generator_function", function,
     "[parameters/*,parameter] body"},
    {"function_declaration generator_function_declaration method_definition", function,
     "[parameters/*] body", "name"},
    {"class class_declaration abstract_class_declaration enum_declaration", type, "[] body",
     "name"},
    {"for_in_statement", each, "left right body"},
    {"switch_statement", cases, "value body/*+"},
    {"switch_case switch_default", arm, "[value] body+"},
    {"catch_clause", handler, "[] parameter body"},
};

Code lower_import(const Node& node, const Lowering& lowering) {
    const Code source = lowering.apply({{}, Shape::import, "", "source"}, node);
    Code imports = lowering.make(node, sequence);
    const auto add = [&](const Node& target, Code value) {
        imports.parts.push_back(
            lowering.make(node, declare, {}, codes(lowering.lower(target), std::move(value))));
    };
    for (const Node* whole :
         select(node, "import_clause/identifier,import_clause/namespace_import")) {
        add(*whole, source);
    }
    for (const Node* named : select(node, "import_clause/named_imports/*,export_clause/*")) {
        add(select_one(*named, "alias,name"),
            lowering.make(node, member, (*named)["name"].text, codes(source)));
    }
    return imports;
}

Code make_export(const Node& node, std::string_view exported, Code value,
                 const Lowering& lowering) {
    return lowering.make(node, declare, {},
                         codes(lowering.make(node, name, exported), std::move(value)));
}

Code lower_export(const Node& node, const Lowering& lowering) {
    if (node.find("source") != nullptr) {
        return lower_import(node, lowering);
    }
    Code exported = lowering.lower(node, "declaration,value");
    return node.text.starts_with("export default")
               ? make_export(node, "default", std::move(exported), lowering)
               : exported;
}

Code lower_assignment(const Node& node, const Lowering& lowering) {
    const Node& target = node["left"];
    if (target.text == "module.exports") {
        return make_export(node, "default", lowering.lower(node["right"]), lowering);
    }
    if (target["object"].text == "exports" || target["object"].text == "module.exports") {
        return make_export(node, target["property"].text, lowering.lower(node["right"]), lowering);
    }
    return lowering.apply({{}, assign, "left right"}, node);
}

// Jest's table: a line of headings, then one `${value}` for each cell.
Code lower_table(const Node& table, const Lowering& lowering) {
    const std::vector<std::string> headings = split(table.at(0).text, '|');
    Code rows = lowering.make(table, list);
    size_t column = 0;
    for (const Node* cell : select(table, "template_substitution")) {
        if (column == 0) {
            rows.parts.push_back(lowering.make(*cell, map));
        }
        rows.parts.back().parts.push_back(
            lowering.make(*cell, keyword, trim(headings[column]), codes(lowering.lower(*cell))));
        column = (column + 1) % headings.size();
    }
    return rows;
}

Code lower_call(const Node& node, const Lowering& lowering) {
    const Node& arguments = node["arguments"];
    if (node["function"].text == "require" && arguments.at(0).kind == "string") {
        return lowering.apply({{}, Shape::import, "", "arguments/0"}, node);
    }
    if (arguments.kind != "template_string") {
        return lowering.apply({{}, call, "function arguments/*+"}, node);
    }
    const bool is_table = node["function"].text.ends_with(".each");
    return lowering.make(
        node, call, {},
        codes(lowering.lower(node["function"]),
              is_table ? lower_table(arguments, lowering) : lowering.lower(arguments)));
}

const Grammar& grammar_for(std::string_view path) {
    static const std::map<std::string_view, Hook> hooks = {
        {"import_statement", lower_import},
        {"export_statement", lower_export},
        {"assignment_expression", lower_assignment},
        {"call_expression", lower_call},
    };
    static const Grammar plain(tree_sitter_javascript(), rules, hooks);
    static const Grammar typed(tree_sitter_typescript(), rules, hooks);
    static const Grammar typed_with_markup(tree_sitter_tsx(), rules, hooks);
    if (path.ends_with(".tsx")) {
        return typed_with_markup;
    }
    return path.ends_with("ts") ? typed : plain;
}

}  // namespace

const Dialect dialect = {.grammar_for = grammar_for,
                         .visibility = Visibility::imports,
                         .is_dynamic = true,
                         .declares_by_calls = true,
                         .has_promises = true,
                         .has_objects_as_maps = true,
                         .finds_files_by_name = true};

}  // namespace specgate::inline assertions::reading::javascript
