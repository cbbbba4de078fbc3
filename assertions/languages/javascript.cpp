// JavaScript and TypeScript.
#include <filesystem>
#include <utility>

#include "assertions/frameworks/response_checks.h"
#include "assertions/frameworks/waits.h"
#include "assertions/languages/languages.h"
#include "assertions/model/change.h"
#include "support/text.h"

extern "C" const TSLanguage* tree_sitter_javascript();
extern "C" const TSLanguage* tree_sitter_typescript();
extern "C" const TSLanguage* tree_sitter_tsx();

namespace specgate::inline assertions::reading::javascript {
namespace {

using enum Shape;

Code lower_import(const Node& node, const Lowering& lowering) {
    const Code source = lowering.apply(node, Shape::import, "", "source");
    Code imports = lowering.make(node, sequence);
    const auto add = [&](const Node& target, Code value) {
        imports.parts.push_back(
            lowering.make_of(node, declare, lowering.lower(target), std::move(value)));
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

Code lower_export(const Node& node, const Lowering& lowering) {
    return node.text.starts_with("export default")
               ? lowering.apply(node, declare, "'default declaration,value")
               : lowering.lower(node, "declaration,value");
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

Code lower_require(const Node& node, const Lowering& lowering) {
    return node["arguments"].at(0).kind == "string"
               ? lowering.apply(node, Shape::import, "", "arguments/0")
               : lowering.apply(node, call, "function arguments/*+");
}

Code lower_tagged_template(const Node& node, const Lowering& lowering) {
    const Node& argument = node["arguments"];
    const bool is_table = node["function"].text.ends_with(".each");
    Code value = is_table ? lower_table(argument, lowering) : lowering.lower(argument);
    return lowering.make_of(node, call, lowering.lower(node["function"]), std::move(value));
}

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
    {"class class_declaration abstract_class_declaration enum_declaration", type,
     "[class_heritage/0] body", "name"},
    {"for_in_statement", each, "left right body"},
    {"switch_statement", cases, "value body/*+"},
    {"switch_case switch_default", arm, "[value] body+"},
    {"catch_clause", handler, "[] parameter body"},
    {"assignment_expression(left:=module.exports)", declare, "'default right"},
    {"assignment_expression(left/object:=exports,left/object:=module.exports)", declare,
     "left/property right"},
    {"import_statement", lower_import},
    {"export_statement(source)", lower_import},
    {"export_statement", lower_export},
    {"call_expression(arguments:template_string)", lower_tagged_template},
    {"call_expression(function:=require)", lower_require},
};

const Grammar& grammar_for(std::string_view path) {
    if (path.ends_with(".tsx")) {
        return grammar_of<tree_sitter_tsx, rules>(path);
    }
    return path.ends_with("ts") ? grammar_of<tree_sitter_typescript, rules>(path)
                                : grammar_of<tree_sitter_javascript, rules>(path);
}

// The type of a whole module, as in `importOriginal<typeof import("./mail")>()`.
std::string mend_line(std::string_view line) {
    std::string mended(line);
    const size_t start = line.find("typeof import(");
    const size_t end = line.find(')', start);
    return end == std::string_view::npos ? mended : mended.replace(start, end + 1 - start, "any");
}

// A relative import may leave out the extension, or say ".js" for a TypeScript file.
std::vector<std::string> paths_of_import(std::string_view target, std::string_view importer,
                                         const Layout& /*layout*/) {
    if (!target.starts_with('.')) {
        return {};
    }
    std::string path =
        (std::filesystem::path(folder_of(importer)) / target).lexically_normal().string();
    path.resize(path.size() - (path.ends_with(".js") ? 3 : 0));
    std::vector<std::string> paths;
    for (const char* ending : {"", ".ts", ".js", ".tsx", ".jsx", ".mjs", ".cjs", ".json",
                               "/index.ts", "/index.js", "index.js"}) {
        paths.push_back(path + ending);
    }
    return paths;
}

double usual_time_limit(const Call& mark, const Host& host) {
    constexpr double of_playwright = 30;
    constexpr double of_ava = 10;
    constexpr double of_mocha = 2;
    constexpr double of_jest = 5;
    if (mark.full_name() == "t.timeout") {
        return of_ava;
    }
    if (host.file_mentions("playwright")) {
        return of_playwright;
    }
    return mark.receiver() && mark.verb == "timeout" ? of_mocha : of_jest;
}

}  // namespace

Language language() {
    return {
        .name = "JavaScript",
        .extensions = {".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"},
        .test_names = {"*.test.*", "*.spec.*", "*-spec.*", "*_test.*", "*-test.*", "*.cy.*",
                       "test.*", "__tests__", "test", "tests", "spec"},
        .grammar_for = grammar_for,
        .mend_line = mend_line,
        .finds_files_by_name = true,
        .test_path_words = "spec specs",
        .data_extension = ".json",
        .data_prelude = "module.exports = ",
        .visibility = Visibility::imports,
        .export_keywords = "export exports",
        .named_export = "export const",
        .paths_of_import = paths_of_import,
        .redefinition_replaces = true,
        .method_lookup = MethodLookup::none,
        .has_truthy_values = true,
        .has_promises = true,
        .members_are_keys = true,
        .spreads_rows_in_loops = false,
        .json_members = "body data",
        .scope_functions = "",
        .declares_by_calls = true,
        .has_unwritten_tests = true,
        .passes_test_handle = true,
        .usual_time_limit = usual_time_limit,
        .loads_with_require = true,
        .opening_properties = "should",
        .matcher_prefixes = "",
        .spy_members = "callcount called",
        .openers_take_matchers = false,
        .matchers_take_several_elements = false,
        .matchers_name_statuses = false,
        .matchers_wait = true,
        .polls_asynchronously = true,
        .anything_excludes_null = true,
        .readers = {read_supertest, read_promise_step, read_page_function},
    };
}

}  // namespace specgate::inline assertions::reading::javascript
