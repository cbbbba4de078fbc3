// The assertions of pytest, unittest and mock that the shared table of matchers would misread.
#include "assertions/frameworks/matchers.h"

#include <cmath>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/errors.h"
#include "assertions/interpreter/operators.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "assertions/pytest/pytest.h"
#include "support/text.h"

namespace specgate::inline assertions::reading::pytest {
namespace {

// The defaults of the libraries differ a little, but to swap one for another is no loosening.
constexpr double default_relative_tolerance = 1e-6;

// `expected`, with the tolerances that the call names. `unnamed` is what the one after it means.
Term approximately(size_t expected, std::string_view unnamed, const Call& call) {
    const Term value = call.argument(expected, "expected");
    Call options{nullptr, {}, call.keywords};
    if (call.argument(expected + 1)) {
        options.keywords.push_back(make_keyword(unnamed, call.argument(expected + 1)));
    }
    Term absolute = option_of(options, "abs abstol atol delta");
    Term relative = option_of(options, "rel reltol rtol");
    if (const Term places = option_of(options, "places decimal")) {
        absolute = fold("/", {make_number(0.5), fold("**", {make_number(10), places})});
    }
    if (!absolute && !relative) {
        relative = make_number(default_relative_tolerance);
    }
    const Term magnitude = make_number(std::abs(number_of(value).value_or(1)));
    const Term scaled = relative ? fold("*", {relative, magnitude}) : absolute;
    return fold(op::approximately, {value, absolute ? fold("max", {absolute, scaled}) : scaled});
}

// `pytest.raises`, `assertRaises` and their like, for a `with` block or for a function.
Term read_expected_error(const Call& call, const std::string& key, Host& host) {
    const bool takes_pattern =
        is_listed(key, "raisesregex raisesregexp warnsregex raisesmessage warnsmessage");
    if (!takes_pattern && !is_listed(key, "raises warns logs deprecatedcall")) {
        return nullptr;
    }
    const Term types = call.argument(0, "expected_exception");
    Term expected = expected_error(types ? types : make_name(key),
                                   takes_pattern ? call.argument(1) : call.keyword("match"));
    const size_t callee = takes_pattern ? 2 : 1;
    if (!call.argument(callee) || key == "logs") {
        return expected;
    }
    const auto rest = std::span(call.positional).subspan(callee + 1);
    const Call raising{call.argument(callee), {rest.begin(), rest.end()}, call.keywords};
    return assert_raised(
        expected, [&] { return host.perform(raising); }, host.recorder());
}

// Without its negation. The key is as in the shared table.
Term unittest_condition(const Call& call, const Phrase& phrase, Host& host) {
    const Term first = call.argument(0, "expr");
    const Term second = call.argument(1);
    if (first && is_listed(phrase.key, "true false")) {
        return phrase.key == "true" ? first : fold("not", {first});
    }
    if (!second) {
        return nullptr;
    }
    if (phrase.key.empty() && phrase.last_link == "is") {
        return apply_operator("==", {first, second}, host);
    }
    if (is_listed(phrase.key, "almostequal almostequals allclose")) {
        const Term expected = approximately(1, phrase.key == "allclose" ? "rtol" : "places", call);
        return apply_operator("==", {first, expected}, host);
    }
    if (call.name() != "assertContains") {
        return nullptr;
    }
    const Term status = call.keyword("status_code");  // Django checks that too.
    return fold("and", {fold("==", {fold(op::status, {first}), status ? status : make_number(200)}),
                        fold("in", {second, make_member(first, "content")})});
}

// What a call demands, if its own name or that of its module says that it asserts.
Term condition_asserted_by(const Call& call, Phrase phrase, Host& host) {
    const Term receiver = call.receiver();
    const bool is_method =
        receiver && (!is_namespace(call.callee) || contains(phrase.key, "called"));
    if (is_method && call.name() == "raise_for_status") {
        return fold("<", {fold(op::status, {receiver}), make_number(400)});
    }
    if (is_thrown(receiver) && call.name() == "match" && call.argument(0)) {
        return fold(op::matches, {message_of(receiver), call.argument(0)});
    }
    if (call.full_name() == "jsonschema.validate" || call.name() == "validate_response") {
        return unknown_condition(call.name(), {call.argument(0) ? call.argument(0) : call.callee},
                                 call.arguments());
    }
    const bool is_soft = is_listed(owner_of(call), "check pytestcheck");
    if (phrase.first_word != "assert" && !is_soft) {
        return nullptr;
    }
    if (const Term condition = unittest_condition(call, phrase, host)) {
        return phrase.is_negated ? fold("not", {condition}) : condition;
    }
    // A mock is the subject of its own methods, such as `assert_called_once`.
    if (is_method && phrase.first_word == "assert" && contains(call.name(), "_")) {
        phrase.key = replace_all(phrase.key, "awaited", "called");
        return condition_of(phrase,
                            {host.language(), call.callee->text, receiver, call.arguments()});
    }
    return nullptr;
}

}  // namespace

Term read_matcher(const Call& call, Host& host) {
    const std::string name = call.name();
    if (name == "approx" && call.argument(0, "expected")) {
        return approximately(0, "rel", call);
    }
    if (name == "isclose" && call.argument(1)) {
        return apply_operator("==", {call.argument(0), approximately(1, "rel", call)}, host);
    }
    const Phrase phrase = phrase_of(name);
    const bool may_expect = phrase.first_word == "assert" || owner_of(call) == "pytest";
    if (Term expected = may_expect ? read_expected_error(call, phrase.key, host) : nullptr) {
        return expected;
    }
    const Term condition = condition_asserted_by(call, phrase, host);
    if (condition) {
        host.recorder().assert_that(condition);
    }
    return condition ? make_null() : nullptr;
}

}  // namespace specgate::inline assertions::reading::pytest
