// PHP, with PHPUnit and Pest.
#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "assertions/frameworks/assertion_calls.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/expectations.h"
#include "assertions/frameworks/matchers.h"
#include "assertions/frameworks/responses.h"
#include "assertions/frameworks/statuses.h"
#include "assertions/languages/languages.h"
#include "assertions/model/folding.h"
#include "assertions/model/rounds.h"
#include "assertions/model/words.h"
#include "support/text.h"

extern "C" const TSLanguage* tree_sitter_php();

namespace specgate::inline assertions::reading::php {
namespace {

using enum Shape;

// The syntax.

// PHP's functions, as the libraries that the shared readers know would spell them.
const std::map<std::string_view, std::string_view> known_functions = {
    {"count", "Arrays.len"},
    {"strlen", "Strings.len"},
    {"array_slice", "Arrays.slice"},
    {"empty", "Objects.isEmpty"},
    {"is_null", "Objects.isNull"},
    {"isset", "Objects.nonNull"},
    {"str_contains", "Strings.contains"},
    {"str_starts_with", "Strings.startsWith"},
    {"str_ends_with", "Strings.endsWith"},
    {"strtolower", "Strings.lower"},
    {"trim", "Strings.trim"},
    {"sprintf", "Strings.sprintf"},
    {"round", "Math.round"},
    {"json_decode", "Json.parse"},
    {"microtime", "Time.time"},
    {"time", "Time.time"},
    {"hrtime", "System.nanoTime"},
    {"var_dump", "Console.log"},
    {"dump", "Console.log"},
    {"error_log", "Console.log"},
};

// The matchers whose own names the shared table would misread.
const std::map<std::string_view, std::string_view> known_methods = {
    {"assertArrayNotHasKey", "assertNotArrayHasKey"},
    {"assertStringNotContainsString", "assertNotStringContainsString"},
    {"toMatchArray", "toMatchObject"},
    {"toHaveKey", "toHaveProperty"},
};

Code method_call(Code object, std::string_view method, Codes arguments) {
    const Code place = made_at(object, nothing, {});
    arguments.insert(arguments.begin(), made_at(place, member, method, codes(std::move(object))));
    return made_at(place, call, {}, std::move(arguments));
}

Code lower_keyword(const Node& node, const Lowering& lowering) {
    return lowering.make(node, name, lowercase(node.text));
}

Code lower_interpolated(const Node& node, const Lowering& lowering) {
    Code whole = lowering.make(node, operation, "concat");
    for (const Node* piece : select(node, node.kind == "encapsed_string" ? "*" : "value/*")) {
        const bool is_plain =
            is_listed(piece->kind, "string_content nowdoc_string escape_sequence");
        whole.parts.push_back(is_plain ? lowering.make(*piece, text, piece->text)
                                       : lowering.lower(*piece));
    }
    return whole.parts.size() <= 1 && whole[0].shape <= text
               ? lowering.make(node, text, whole[0].text)
               : whole;
}

Code lower_binary(const Node& node, const Lowering& lowering) {
    Code binary = lowering.apply(node, operation);
    binary.text = binary.text == "." ? "concat" : lowercase(binary.text);
    return binary;
}

// An array with any key is a map.
Code lower_array(const Node& node, const Lowering& lowering) {
    const bool has_keys = !select(node, "*/1").empty();
    Code array = lowering.make(node, has_keys ? map : list);
    for (const Node& element : node.children) {
        Code entry = lowering.apply(element, list, "*+");
        if (has_keys && entry.parts.size() == 1 && !entry[0].is_spread()) {
            entry.parts.insert(entry.parts.begin(),
                               lowering.make(element, number, std::to_string(array.parts.size())));
        }
        array.parts.push_back(entry.parts.size() == 1 ? std::move(entry.parts[0])
                                                      : std::move(entry));
    }
    return array;
}

// `$rows[] = $row` adds a row.
Code lower_assignment(const Node& node, const Lowering& lowering) {
    Code assignment = lowering.apply(node, assign, "left right");
    const bool appends = assignment[0].shape == item && assignment[0][1].is_nothing();
    return appends ? method_call(assignment[0][0], "push", codes(std::move(assignment.parts[1])))
                   : assignment;
}

Code lower_if(const Node& node, const Lowering& lowering) {
    Code other = lowering.lower(node, "else_clause");
    Nodes arms = select(node, "else_if_clause");
    for (arms.insert(arms.begin(), &node); !arms.empty(); arms.pop_back()) {
        Code choice = lowering.apply(*arms.back(), branch, "condition body");
        choice.parts.push_back(std::move(other));
        other = std::move(choice);
    }
    return other;
}

// After `expectException`, the rest of a block is what must raise the error.
Code lower_block(const Node& node, const Lowering& lowering) {
    Codes statements = lowering.lower_all(node, "*");
    for (auto statement = statements.rbegin(); statement != statements.rend(); ++statement) {
        if (statement->shape == call && (*statement)[0].text.starts_with("expectException")) {
            Code rest = lowering.make(node, sequence);
            for (auto later = statement.base(); later != statements.end(); ++later) {
                rest.parts.push_back(std::exchange(*later, {}));
            }
            *statement = made_at(*statement, with, {}, codes(*statement, Code{}, std::move(rest)));
        }
    }
    return lowering.make(node, block, {}, std::move(statements));
}

Code lower_function_call(const Node& node, const Lowering& lowering) {
    Code invocation = lowering.apply(node, call, "function arguments/*+");
    const std::string callee = node["function"].kind == "variable_name" ? "" : invocation[0].text;
    if (callee == "array_key_exists") {
        Code entry = lowering.make_of(node, item, invocation[2], invocation[1]);
        return lowering.make(node, operation, "!=", codes(entry, made_at(entry, name, "null")));
    }
    if (callee == "in_array") {
        return lowering.make(node, operation, "in", codes(invocation[1], invocation[2]));
    }
    if (callee == "dataset" && invocation[1].shape == text) {
        return lowering.make_declaration(node, invocation[1].text, invocation[2]);
    }
    if (const auto known = known_functions.find(callee); known != known_functions.end()) {
        const std::vector<std::string> path = split(known->second, '.');
        invocation.parts[0] =
            lowering.make(node, member, path[1], codes(lowering.make(node, name, path[0])));
    }
    return invocation;
}

// PHPUnit's annotations, which are attributes or lines of a doc comment.

// A table in any of PHP's forms, as the mark that the shared readers know.
Code table_mark(const Code& table) {
    return call_at(table, "each", codes(call_at(table, "array-rows", codes(table))));
}

Code as_shared_mark(Code mark) {
    const std::string word = plain_name(mark[0].text);
    if (word == "dataprovider") {
        return table_mark(call_at(mark, mark[1].text, {}));
    }
    if (word == "dataproviderexternal") {
        return table_mark(method_call(mark[1], mark[2].text, {}));
    }
    if (word == "testwith") {
        return table_mark(made_at(mark, list, {}, codes(mark[1])));
    }
    if (word.starts_with("requires")) {
        mark.parts[0].text = "enabled" + word;
    }
    return mark;
}

Code lower_attribute(const Node& node, const Lowering& lowering) {
    return as_shared_mark(lowering.apply(node, call, "0 parameters/*+"));
}

void add_doc_marks(const Node& comment, Code& method) {
    Code place{.line = comment.line, .last_line = comment.line};
    for (const std::string& line : split(replace_all(std::string(comment.text), "*/", ""), '\n')) {
        if (const size_t start = line.find_first_not_of("/* \t");
            start != std::string::npos && line[start] == '@') {
            const size_t end = std::min(line.find(' ', start), line.size());
            const Code value = made_at(place, text, trim(std::string_view(line).substr(end)));
            method.marks.push_back(as_shared_mark(
                call_at(place, line.substr(start + 1, end - start - 1), codes(value))));
        }
        place.last_line = ++place.line;
    }
}

// PHPUnit runs no method that is private or protected.
Code lower_method(const Node& node, const Lowering& lowering) {
    Code method = lowering.apply(node, function, "[parameters/*] body", "name");
    for (const Node& comment : lowering.syntax().comments) {
        if (comment.last_line == node.line - 1 && comment.text.starts_with("/**")) {
            add_doc_marks(comment, method);
        }
    }
    if (is_listed(select_one(node, "visibility_modifier").text, "private protected")) {
        std::erase_if(method.marks,
                      [](const Code& mark) { return plain_name(mark[0].text) == "test"; });
        method.marks.push_back(lowering.make(node, name, "private"));
    }
    return method;
}

// Pest's chains.

// The innermost callee: `it` for `it.skip()("title")`, and `expect` for `expect(x).not.toBe(1)`.
const Code& root_of(const Code& chain) {
    return chain.shape == call || chain.shape == member ? root_of(chain[0]) : chain;
}

// The `x` of the latest `expect(x)` or `and(x)` in a chain.
const Code& subject_of(const Code& chain) {
    const bool opens = chain.shape == call && is_listed(chain[0].text, "expect and");
    return opens || chain.is_nothing() ? chain[1] : subject_of(chain[0]);
}

// In `expect($user)->name->toBe('Ada')->age->toBe(36)`, each property is one of `$user`.
Code lower_property(const Node& node, const Lowering& lowering) {
    Code access = lowering.apply(node, member, "object", "name");
    if (!root_of(access).is_name("expect") || access[0].shape == name || access.text == "not") {
        return access;
    }
    Code chain = std::move(access.parts[0]);
    if (access.text == "each") {
        return method_call(std::move(chain), "expect each", {});
    }
    if (chain[0].text.starts_with("to")) {
        Code subject = subject_of(chain);
        chain = method_call(std::move(chain), "and", codes(std::move(subject)));
    }
    return method_call(std::move(chain), "extracting", codes(made_at(access, text, access.text)));
}

Code& body_of(Code& test) {
    if (test.parts.back().shape != function) {
        test.parts.push_back(made_at(test, function, {},
                                     codes(made_at(test, list, {}), made_at(test, name, "this"))));
    }
    return test.parts.back().parts[1];
}

// `->throws(Error::class, 'message')`
Code expecting_error(Code body, const Code& step) {
    for (size_t index = step.parts.size() - 1; index > 0; --index) {
        const char* demand =
            step[index].shape == text ? "expectExceptionMessage" : "expectException";
        body = made_at(step, with, {},
                       codes(call_at(step, demand, codes(step[index])), Code{}, std::move(body)));
    }
    return body;
}

Code as_modifier(Code step) {
    const std::string word = step[0].text;
    if (word == "with") {
        return table_mark(step[1].shape == text ? made_at(step, name, step[1].text) : step[1]);
    }
    const bool is_conditional = word == "skip" && step[1].shape > text;
    if (is_conditional) {
        step.parts[0].text = "skipIf";
    } else if (word.starts_with("skipOn") || word.starts_with("onlyOn")) {
        step.parts[0].text = (word.starts_with("skip") ? "disabled" : "enabled") + word;
    }
    return step;
}

// `it('a', f)->skip()` becomes `it.skip()('a', f)`, as other runners say it. Any other step, as in
// `it('lists')->get('/')->assertOk()`, goes on with the test's body.
Code with_step(Code test, Code step) {
    constexpr std::string_view modifiers =
        "with skip todo only group depends covers repeat flaky fails note issue wip done";
    const std::string word = step[0].text;
    if (is_listed(word, modifiers) || word.starts_with("skipOn") || word.starts_with("onlyOn")) {
        step = as_modifier(std::move(step));
        test.parts[0] =
            method_call(test[0], step[0].text, {step.parts.begin() + 1, step.parts.end()});
        return test;
    }
    Code& body = body_of(test);
    if (word == "throws") {
        body = expecting_error(std::move(body), step);
    } else if (word == "expect") {
        body = made_at(step, sequence, {}, codes(std::move(body), step));
    } else {
        body = method_call(std::move(body), word, {step.parts.begin() + 1, step.parts.end()});
    }
    return test;
}

Code lower_method_call(const Node& node, const Lowering& lowering) {
    const std::string_view written = node["name"].text;
    const std::string_view method =
        known_methods.contains(written) ? known_methods.at(written) : written;
    Code object = lowering.lower(node, "object,scope");
    Code step = lowering.make_call(node, method, lowering.lower_all(node, "arguments/*"));
    if (object.shape == call && object[1].shape == text &&
        is_listed(root_of(object).text, "it test describe arch")) {
        return with_step(std::move(object), std::move(step));
    }
    // This `each` is no loop over its object.
    const bool is_pests = method == "each" && root_of(object).is_name("expect");
    step.parts[0] = lowering.make(node["name"], member, is_pests ? "expect each" : method,
                                  codes(std::move(object)));
    return step;
}

const std::vector<Rule> rules = {
    {"php_tag text text_interpolation namespace_use_declaration use_declaration declare_statement",
     nothing},
    {"namespace_definition", sequence, "body/*+"},
    {"integer float", number, "", "."},
    {"variable_name qualified_name", name, "", "-1"},
    {"relative_scope", name, "", "=this"},
    {"scoped_property_access_expression", member, "scope", "name/0"},
    {"subscript_expression", item, "0 1"},
    {"list_literal", list, "*+"},
    {"unary_op_expression", operation},
    {"variadic_unpacking", operation, "0", "=..."},
    {"variadic_parameter", operation, "name", "=..."},
    {"yield_expression", operation, "0/-1", "=yield"},
    {"object_creation_expression", call, "0 arguments/*+"},
    {"augmented_assignment_expression reference_assignment_expression", assign, "left right",
     "operator"},
    {"const_declaration property_declaration", sequence, "const_element,property_element+"},
    {"const_element", declare, "0 1"},
    {"property_element simple_parameter property_promotion_parameter", declare,
     "name default_value"},
    {"anonymous_function arrow_function", function, "[parameters/*] body"},
    {"function_definition", function, "[parameters/*] body", "name"},
    {"class_declaration trait_declaration anonymous_class", type,
     "[base_clause/*,body/use_declaration/name] body", "name"},
    {"interface_declaration enum_declaration", nothing},
    {"else_clause", inner, "body"},
    {"conditional_expression", branch, "condition body,condition alternative"},
    {"for_statement", loop, "initialize condition update {body}"},
    {"switch_statement match_expression", cases, "condition body/*+"},
    {"case_statement", arm, "[value] 1..+"},
    {"default_statement match_default_expression", arm, "[] *+"},
    {"match_conditional_expression", arm, "[0/*] return_expression"},
    {"catch_clause", handler, "[type/*] name body"},
    {"echo_statement print_intrinsic", call, "'print *+"},
    {"class_constant_access_expression(-1:=class)", inner, "0"},
    {"class_constant_access_expression", member, "0", "-1"},
    {"boolean null", lower_keyword},
    {"encapsed_string heredoc nowdoc", lower_interpolated},
    {"binary_expression", lower_binary},
    {"array_creation_expression", lower_array},
    {"assignment_expression", lower_assignment},
    {"argument(reference_modifier)", inner, "-1"},
    {"argument(1)", keyword, "-1", "name"},
    {"argument", inner, "-1"},
    {"if_statement", lower_if},
    // These two functions are read by read_array_function.
    {"foreach_statement(1:pair)", each, "[1/*] @pairs body"},
    {"foreach_statement", each, "1 @values body"},
    {"pairs", call, "'array-pairs 0"},
    {"values", call, "'array-values 0"},
    {"compound_statement colon_block", lower_block},
    {"function_call_expression", lower_function_call},
    {"attribute", lower_attribute},
    {"method_declaration", lower_method},
    {"member_access_expression nullsafe_member_access_expression", lower_property},
    {"member_call_expression nullsafe_member_call_expression scoped_call_expression",
     lower_method_call},
    {"marks", sequence, "attributes/*/*+"},
};

// The calls that only PHP has.

// A table may name its rows, and each row may name its arguments.
Term rows_of(const Term& table) {
    Term listed = column_of(table, 1);
    if (!is_list(listed)) {
        return listed;
    }
    Terms rows = listed->operands;
    for (Term& row : rows) {
        const Terms arguments = is_map(row) ? keywords_in(row) : Terms{};
        row = arguments.empty() ? row : with_origin(make_list(arguments), row->origin);
    }
    return make_list(std::move(rows));
}

Term read_array_function(const Call& call, Host& host) {
    const Term array = call.name().starts_with("array-") ? call.argument(0) : nullptr;
    if (!array) {
        return nullptr;
    }
    if (call.name() == "array-pairs") {
        return fold("entries", {array});
    }
    return call.name() == "array-rows" ? rows_of(host.invoke(array, {})) : column_of(array, 1);
}

Term read_expected_error(const Call& call, Host& /*host*/) {
    if (!call.name().starts_with("expectException") || !call.argument(0)) {
        return nullptr;
    }
    return call.name() == "expectException" ? expected_error(call.argument(0), nullptr)
                                            : expected_error(nullptr, call.argument(0));
}

// `assertIsInt($x)` and `toBeInt()`.
Term type_condition(const Term& subject, const Phrase& phrase) {
    if (!is_listed(phrase.last_link, "is be") ||
        !is_listed(phrase.key, "int float numeric string bool array iterable object callable")) {
        return nullptr;
    }
    const Term condition = is_instance(subject, make_name(phrase.key));
    return phrase.is_negated ? fold("not", {condition}) : condition;
}

// Each of `steps` is the value of one item, or a function that gets an expectation on it.
void expect_in_turn(const Term& list, const Terms& steps, Host& host) {
    size_t index = 0;
    for (const Term& step : steps) {
        const Term one = item_at(list, index++);
        if (is_function(step)) {
            host.invoke(step, {expectation_on(one)});
        } else {
            host.recorder().assert_that(fold("==", {one, step}));
        }
    }
}

// In Pest, a `not` holds for one matcher alone.
Term read_pest_step(const Call& call, Host& host) {
    Term expectation = call.receiver();
    if (!is_expectation(expectation)) {
        return nullptr;
    }
    const Term& subject = expectation->operands[0];
    if (call.name() == "and" && call.argument(0)) {
        return expectation_on(call.argument(0));
    }
    if (call.name() == "json") {
        return expectation_on(json_of(subject));
    }
    if (call.name() == "expect each") {
        const Term element = expectation_on(fold(op::element, {subject}));
        host.invoke(call.argument(0), {element});
        return call.argument(0) ? expectation : element;
    }
    if (call.name() == "sequence") {
        expect_in_turn(subject, call.positional, host);
        return expectation;
    }
    if (const Term condition = type_condition(subject, phrase_of(call.name()))) {
        assert_expected(expectation, condition, host.recorder());
        return expectation_on(subject);
    }
    const Term next = read_expectation(call, host);
    return is_expectation(next) && call.name() != "not" ? expectation_on(next->operands[0]) : next;
}

// Laravel's `$response->assertStatus(200)` and its like.
Term response_condition(const Term& response, const Call& call, const Phrase& phrase) {
    const Term status = fold(op::status, {response});
    if (call.positional.empty()) {
        const Term number = status_called(call.name().substr(std::string_view("assert").size()));
        return number ? fold("==", {status, number}) : status_class_called(phrase.key, status);
    }
    const Term expected = phrase.key == "jsonpath" ? call.argument(1) : nullptr;
    return expected ? fold("==", {json_at(response, call.positional[0]), expected}) : nullptr;
}

// Each such assertion gives the response back, for the next one.
Term read_response_assertion(const Call& call, Host& host) {
    Term response = call.receiver();
    if (!is_request(response) || !call.name().starts_with("assert")) {
        return nullptr;
    }
    const std::map<std::string, std::string_view> matchers = {{"assertStatus", "toHaveStatus"},
                                                              {"assertHeader", "toHaveHeader"},
                                                              {"assertJson", "toMatchObject"},
                                                              {"assertExactJson", "toEqual"}};
    if (const Term condition = response_condition(response, call, phrase_of(call.name()))) {
        host.recorder().assert_that(condition);
    } else if (const auto matcher = matchers.find(call.name()); matcher != matchers.end()) {
        const Term subject = call.name().ends_with("Json") ? json_of(response) : response;
        host.perform({make_member(expectation_on(subject), matcher->second), call.positional});
    } else {
        read_assertion(call, host);
    }
    return response;
}

Term read_type_assertion(const Call& call, Host& host) {
    const Term subject = call.name().starts_with("assertIs") ? call.argument(0) : nullptr;
    Term condition = subject ? type_condition(subject, phrase_of(call.name())) : nullptr;
    if (condition) {
        host.recorder().assert_that(condition);
    }
    return condition;
}

// `$mock->expects($this->once())->method('send')` says what Mockito's `verify` does.
Term read_mock_expectation(const Call& call, Host& host) {
    const Call expects = call_in(call.receiver() ? call.receiver() : make_null());
    if (call.name() != "method" || expects.name() != "expects" || !expects.receiver() ||
        !expects.argument(0) || !call.argument(0) || call_in(expects.argument(0)).name() == "any") {
        return nullptr;
    }
    const Term verification =
        host.perform({make_name("verify"), {expects.receiver(), expects.argument(0)}});
    host.perform({make_member(verification, call.argument(0)->text)});
    return call.as_term();
}

bool is_named_as_test(const Code& method, const Host& /*host*/) {
    return method.text.starts_with("test") &&
           std::ranges::none_of(method.marks,
                                [](const Code& mark) { return mark.is_name("private"); });
}

}  // namespace

Language language() {
    return {
        .name = "PHP",
        .extensions = {".php"},
        .test_names = {"*Test.*", "*Tests.*", "*Spec.*", "*Cest.*", "*_test.*", "*_spec.*"},
        .grammar_for = grammar_of<tree_sitter_php, rules>,
        .finds_files_by_name = true,
        .visibility = Visibility::all_helpers,
        .has_block_scopes = false,
        .assignment_declares = true,
        .has_truthy_values = true,
        .members_are_keys = true,
        .wait_unit = 1,
        .is_named_as_test = is_named_as_test,
        .declares_by_calls = true,
        .has_unwritten_tests = true,
        .matchers_with_subject_second =
            "equals same count contains instanceof lessthan lessthanorequal greaterthan "
            "greaterthanorequal equalswithdelta equalscanonicalizing arrayhaskey "
            "stringcontainsstring "
            "stringstartswith stringendswith matchesregularexpression matchregularexpression",
        .mock_verifiers = "verify",
        .readers = {read_array_function, read_expected_error, read_pest_step,
                    read_response_assertion, read_type_assertion, read_mock_expectation},
    };
}

}  // namespace specgate::inline assertions::reading::php
