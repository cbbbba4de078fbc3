// Ruby.
#include <utility>

#include "assertions/frameworks/expectations.h"
#include "assertions/languages/languages.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "support/lists.h"
#include "support/text.h"

extern "C" const TSLanguage* tree_sitter_ruby();

namespace specgate::inline assertions::reading::ruby {
namespace {

using enum Shape;

Code lower_symbol(const Node& node, const Lowering& lowering) {
    return lowering.make(node, text, node.text.substr(node.text.starts_with(':') ? 1 : 0));
}

Code lower_regex(const Node& node, const Lowering& lowering) {
    const std::string_view source =
        node.children.empty() ? "" : node.text.substr(node.at(0).text.data() - node.text.data());
    const std::string_view content = source.substr(0, source.find_last_not_of("imxo"));
    return lowering.make(node, operation, "regex", codes(lowering.make(node, text, content)));
}

// Pairs at the end of the arguments are one hash, and a block is one more argument.
Code lower_call(const Node& node, const Lowering& lowering) {
    const Node& method = node["method"];
    Code callee = node.find("receiver") == nullptr
                      ? lowering.make(node, name, node.kind == "yield" ? "yield" : method.text)
                      : lowering.make(method.kind.empty() ? node : method, member,
                                      method.kind.empty() ? "call" : method.text,
                                      codes(lowering.lower(node["receiver"])));
    Code invocation = lowering.make_of(node, call, std::move(callee));
    for (const Node* argument : select(node, "argument_list/*")) {
        if (argument->kind != "pair") {
            invocation.parts.push_back(lowering.lower(*argument));
        }
    }
    if (Codes pairs = lowering.lower_all(node, "argument_list/pair"); !pairs.empty()) {
        invocation.parts.push_back(lowering.make(node, map, {}, std::move(pairs)));
    }
    append(invocation.parts, lowering.lower_all(node, "block"));
    return invocation;
}

// Any body may end in `rescue`, `else` and `ensure`.
Code lower_body(const Node& node, const Lowering& lowering) {
    Code body = lowering.make(node, sequence);
    Code whole = lowering.make_of(node, attempt, Code{});
    for (const Node& child : node.children) {
        (is_listed(child.kind, "rescue else ensure") ? whole : body)
            .parts.push_back(lowering.lower(child));
    }
    if (whole.parts.size() == 1) {
        return body;
    }
    whole.parts[0] = std::move(body);
    return whole;
}

// A here document that is marked as Ruby is most likely evaluated.
Code lower_heredoc(const Node& node, const Lowering& lowering) {
    std::string source;
    for (const Node& piece : node.children) {
        source += piece.kind == "interpolation" ? piece.at(0).text : piece.text;
    }
    const bool is_code = trim(select_one(node, "heredoc_end").text) == "RUBY";
    return is_code ? lowering.reread(node, source, "{*}") : Code{};
}

const std::vector<Rule> rules = {
    {"then else do block_body parenthesized_statements", sequence, "*+"},
    {"heredoc_beginning", nothing},
    {"integer float", number, "", "."},
    {"bare_string bare_symbol delimited_symbol", text},
    {"hash_key_symbol", text, "", "."},
    {"chained_string", operation, "*+", "=concat"},
    {"array string_array symbol_array left_assignment_list right_assignment_list "
     "destructured_parameter",
     list, "*+"},
    {"hash", map, "*+"},
    {"pair", list, "key value"},
    {"splat_argument splat_parameter hash_splat_argument", operation, "0", "=..."},
    {"binary unary range", operation},
    {"scope_resolution", member, "scope", "name"},
    {"element_reference(object:=Set)", call, "object 1..+"},
    {"element_reference", item, "object 1..+"},
    {"assignment operator_assignment", assign, "left right", "operator"},
    {"optional_parameter", declare, "name value"},
    {"keyword_parameter", declare, "name value", "=keyword"},
    {"block do_block", function, "[parameters/*] body"},
    {"lambda", function, "[parameters/*] body/body"},
    {"method singleton_method", function, "[parameters/*] body", "name"},
    {"class module", type, "[superclass/*] body", "name/name,name"},
    {"singleton_class", inner, "body"},
    {"if elsif conditional", branch, "condition consequence alternative"},
    {"unless", branch, "condition alternative consequence"},
    {"if_modifier", branch, "condition body"},
    {"unless_modifier", branch, "condition none body"},
    {"while while_modifier", loop, "none condition none body"},
    {"for", each, "pattern value body"},
    {"when", arm, "[pattern] body"},
    {"rescue", handler, "[exceptions/*] variable body"},
    {"ensure", clean_up, "{*}"},
    {"return", give, "0"},
    {"break", stop},
    {"next", next},
    {"until until_modifier", loop, "none @negated_condition none body"},
    {"negated_condition", operation, "condition", "=!"},
    {"rescue_modifier", attempt, "body @inline_rescue"},
    {"inline_rescue", handler, "[] none handler"},
    {"case", cases, "value when+ @otherwise"},
    {"otherwise", arm, "[] else"},
    {"simple_symbol", lower_symbol},
    {"regex", lower_regex},
    {"call yield", lower_call},
    {"body_statement begin", lower_body},
    {"heredoc_body", lower_heredoc},
};

// What RSpec, Rails and rack-test define for every test.
Term read_free_name(std::string_view word, Host& host) {
    if (word == "is_expected") {
        return expectation_on(host.look_up("subject"));
    }
    if (is_listed(word, "response last_response @response")) {
        return host.recorder().last_request();
    }
    const Term described = word == "subject" ? host.look_up("described_class") : nullptr;
    const bool is_known = described && !same(described, make_name("described_class"));
    return is_known ? make_member(described, "new") : nullptr;
}

// `assert_predicate order, :paid?` is `assert order.paid?`.
Term read_predicate_assertion(const Call& assertion, Host& host) {
    if (!is_listed(assertion.verb, "assertpredicate refutepredicate assertnotpredicate") ||
        !is_string(assertion.argument(1))) {
        return nullptr;
    }
    const Term answer =
        host.perform({make_member(assertion.positional[0], assertion.positional[1]->text)});
    const bool denies = assertion.verb != "assertpredicate";
    host.recorder().assert_that(denies ? fold("not", {answer}) : answer);
    return make_null();
}

bool is_named_as_test(const Code& method, const Host& /*host*/) {
    return method.text.starts_with("test_");
}

}  // namespace

Language language() {
    return {
        .name = "Ruby",
        .extensions = {".rb"},
        .test_names = {"*_spec.rb", "*_test.rb", "test_*.rb", "spec_*.rb"},
        .grammar_for = grammar_of<tree_sitter_ruby, rules>,
        .test_path_words = "spec specs",
        .visibility = Visibility::all_helpers,
        .calls_without_brackets = true,
        .assignment_declares = true,
        .redefinition_replaces = true,
        .inner_groups_override = true,
        .returns_last_value = true,
        .method_lookup = MethodLookup::none,
        .block_name = "yield",
        .bare_calls = "skip pending omit flunk should should_not",
        .read_free_name = read_free_name,
        .has_truthy_values = true,
        .break_leaves_switch = false,
        .wait_unit = 1,
        .sorts_in_place = false,
        .length_keys = "count",
        .is_named_as_test = is_named_as_test,
        .declares_by_calls = true,
        .has_unwritten_tests = true,
        .described_name = "described_class",
        .matchers_with_subject_second = "equal same match instanceof kindof indelta inepsilon",
        .loads_with_require = true,
        .openers = "_",
        .opening_methods = "should must wont",
        .implicit_subject = "subject",
        .openers_take_matchers = false,
        .matchers_take_responses = true,
        .readers = {read_predicate_assertion},
    };
}

}  // namespace specgate::inline assertions::reading::ruby
