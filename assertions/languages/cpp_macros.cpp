#include "assertions/languages/cpp_macros.h"

#include <utility>

#include <fmt/format.h>

#include "assertions/model/words.h"
#include "assertions/syntax/common_rules.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

using enum Shape;

// A test is a method of a type that descends from its fixture.
Code within_fixture(Code test, const std::string& fixture) {
    const Code place{.line = test.line, .last_line = test.line};
    Code bases{list, {}, codes(Code{name, fixture})};
    Code members{sequence, {}, codes(std::move(test))};
    return made_at(place, type, fixture, codes(std::move(bases), std::move(members)));
}

Code make_catch_test(const Code& heading, Code body) {
    const bool has_fixture =
        heading[0].text.ends_with("_METHOD") || heading[0].text.ends_with("_FIXTURE");
    const size_t title = has_fixture ? 2 : 1;
    const Code whole{.line = heading.line, .last_line = body.last_line};
    Code test = made_at(whole, function, heading[title].text, codes(Code{}, std::move(body)));
    test.marks.push_back(call_at(heading, "Test"));
    const std::string& tags = heading[title + 1].text;
    if (contains(tags, "[.") || contains(tags, "[!hide]")) {
        test.marks.push_back(call_at(heading, "Disabled"));
    }
    if (contains(tags, "[!mayfail]") || contains(tags, "[!shouldfail]")) {
        test.marks.push_back(call_at(heading, "failing"));
    }
    return within_fixture(std::move(test), has_fixture ? heading[1].text : "");
}

// `INSTANTIATE_TEST_SUITE_P(prefix, Suite, rows)` adds to the variable that `TEST_P` reads.
Code make_instantiation(const Code& macro) {
    return made_at(macro, assign, "+=", codes(Code{name, macro[2].text + " rows"}, macro[3]));
}

// What follows `auto x = GENERATE(a, b);` runs once for each value.
void loop_over_generators(Codes& statements) {
    for (size_t index = statements.size(); index-- > 0;) {
        if (!statements[index][0][1][0].is_name("GENERATE")) {
            continue;
        }
        const Code declaration = statements[index][0];
        Code rows = declaration[1];
        rows.parts[0].text = "Values";
        const auto rest = statements.begin() + static_cast<std::ptrdiff_t>(index);
        Code body{block, {}, Codes(rest + 1, statements.end())};
        statements.erase(rest, statements.end());
        statements.push_back(made_at(declaration, each, {},
                                     codes(declaration[0], std::move(rows), std::move(body))));
    }
}

Codes join_macros(Codes statements) {
    constexpr std::string_view tests =
        "TEST_CASE TEST_CASE_METHOD TEST_CASE_FIXTURE TEMPLATE_TEST_CASE SCENARIO SCENARIO_METHOD";
    Codes joined;
    for (Code& statement : statements) {
        if (statement.shape == block && !joined.empty() &&
            is_listed(joined.back()[0].text, tests)) {
            joined.back() = make_catch_test(joined.back(), std::move(statement));
        } else if (statement[0].text.starts_with("INSTANTIATE_TEST_")) {
            joined.push_back(make_instantiation(statement));
        } else {
            joined.push_back(std::move(statement));
        }
    }
    loop_over_generators(joined);
    return joined;
}

}  // namespace

Code lower_test_macro(Code definition, const Node& declarator, const Lowering& lowering) {
    const std::string macro = definition.text;
    if (!has_word(macro, "test") || macro != uppercase(macro)) {
        return definition;
    }
    const std::string suite(select_one(declarator, "parameters/0").text);
    const std::string title(select_one(declarator, "parameters/-1").text);
    definition.text = replace_all(title, "DISABLED_", "");
    definition.parts[0] = {};
    const Code heading{.line = definition.line, .last_line = definition.line};
    definition.marks.push_back(call_at(heading, "Test"));
    if (title.starts_with("DISABLED_") || suite.starts_with("DISABLED_")) {
        definition.marks.push_back(call_at(heading, "Disabled"));
    }
    if (macro == "TEST_P") {
        definition.parts[0] = lowering.make_of(declarator, list, Code{name, "GetParam"});
        definition.marks.push_back(
            call_at(heading, "MethodSource", codes(Code{text, suite + " rows"})));
    }
    return within_fixture(std::move(definition), replace_all(suite, "DISABLED_", ""));
}

Code lower_cpp_statements(const Node& node, const Lowering& lowering) {
    return lowering.make(node, node.kind == "compound_statement" ? block : sequence, {},
                         join_macros(lowering.lower_all(node, "*")));
}

Code lower_cpp_condition(const Node& node, const Lowering& lowering) {
    Code condition = lower_conditional_compilation(node, lowering);
    for (Code& side : condition.parts) {
        if (side.shape == sequence) {
            side.parts = join_macros(std::move(side.parts));
        }
    }
    const bool is_include_guard =
        node.at(1).kind == "preproc_def" && node.at(1)["name"].text == node["name"].text;
    return is_include_guard ? std::move(condition.parts[1]) : std::move(condition);
}

Code lower_macro_definition(const Node& node, const Lowering& lowering) {
    const std::string body = fmt::format(
        "void f() {{ {}\n; }}", replace_all(std::string(node["value"].text), "\\\n", "\n"));
    Code value = node.find("value") == nullptr ? Code{} : lowering.reread(node, body, "{0/body/*}");
    if (value.is_nothing()) {
        return {};
    }
    if (node.kind == "preproc_def") {
        return lowering.make_declaration(node, node["name"].text, std::move(value));
    }
    return lowering.make(node, function, node["name"].text,
                         codes(lowering.lower(node, "[parameters/*]"), std::move(value)));
}

}  // namespace specgate::inline assertions::reading
