#include "assertions/frameworks/assertion_calls.h"

#include <algorithm>
#include <string>
#include <utility>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/expectations.h"
#include "assertions/frameworks/matchers.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr std::string_view libraries =
    "assert assertions require should classicassert collectionassert stringassert softassert "
    "softly check pytestcheck";

// They only count assertions, or group them.
constexpr std::string_view no_matchers =
    "plan assertions all multiple scope softly new end teardown timeout timeoutpreemptively";

// Keys of matchers that a test's handle may use for something else.
constexpr std::string_view everyday_words =
    "before after status header response value string text json key keys count size message times "
    "once";

bool is_assertion(const Call& call, const Phrase& phrase, const Language& language) {
    const bool is_known = find_matcher(phrase.key) != nullptr;
    if (is_listed(phrase.first_word, "assert refute debug") && phrase.last_link != "debug") {
        return true;
    }
    if (!call.receiver()) {
        if (language.loads_with_require && call.name() == "require") {
            return false;
        }
        if (is_listed(phrase.first_word, "expect require check") && phrase.key != "nofail") {
            const bool is_macro = call.name() == uppercase(call.name());
            return is_macro || (is_known && !phrase.key.empty() && phrase.key != "error");
        }
        return (phrase.first_word == "should" && is_known) || call.name() == "ok";
    }
    if (is_listed(owner_of(call), libraries)) {
        return is_name(call.receiver()) || is_member(call.receiver());
    }
    // AVA's `t`, a suite of testify, and the checks of trybuild.
    const bool is_handle = is_named(call.receiver(), language.asserting_handle);
    const bool is_check =
        (is_known && !is_listed(phrase.key, everyday_words)) || is_listed(call.name(), "is not");
    return (is_handle && is_check) || call.name() == "compile_fail";
}

Phrase phrase_for(const Call& call) {
    Phrase phrase = phrase_of(call.name());
    // testify has a twin of each that takes a format.
    if (phrase.key.ends_with('f') && find_matcher(phrase.key) == nullptr &&
        find_matcher(phrase.key.substr(0, phrase.key.size() - 1)) != nullptr) {
        phrase.key.pop_back();
    }
    if (phrase.key.empty()) {
        phrase.key = is_listed(call.name(), "is not") ? "equal" : "truthy";
    }
    return phrase;
}

// The arguments without the test's handle, and without the message that JUnit 4 takes first.
Terms operands_of(const Call& call, const Matcher* matcher, const Host& host) {
    Terms operands = call.positional;
    for (const std::string_view name :
         {"expected", "actual", "first", "second", "precision", "tolerance", "delta"}) {
        if (call.keyword(name)) {
            operands.push_back(call.keyword(name));
        }
    }
    const bool has_extra = matcher != nullptr && operands.size() > matcher->arity + 1;
    const bool has_message = has_extra && is_text(operands[0]) &&
                             host.language().takes_message_first &&
                             call.name().starts_with("assert") &&
                             (!is_text(operands.back()) || host.file_mentions("org.junit.Assert"));
    if (has_message || (operands.size() > 1 && is_named(operands[0], "t"))) {
        operands.erase(operands.begin());
    }
    return operands;
}

bool has_subject_second(const Phrase& phrase, const Terms& operands, const Host& host) {
    const auto is_expected = [](const Term& term) {
        return (term->literal && !is_list(term)) || is_operation(term, "regex");
    };
    const bool is_symmetric =
        is_listed(phrase.key, "equal equals eq contains match matches startswith endswith");
    if (is_symmetric && is_expected(operands[0]) != is_expected(operands[1])) {
        return is_expected(operands[0]);
    }
    return is_listed(phrase.key, host.language().matchers_with_subject_second) &&
           !host.file_mentions("org.testng");
}

Term read_error_assertion(const Call& call, const Phrase& phrase, Terms operands, Host& host) {
    const auto function = std::ranges::find_if(operands, is_function);
    const auto source = function == operands.end() ? operands.begin() : function;
    Term subject = run_for_error(*source, host);
    if (subject->literal && !host.recorder().calls().empty()) {
        subject = host.recorder().calls().back();
    }
    operands.erase(source);
    if (call.keyword("type")) {
        operands.insert(operands.begin(), call.keyword("type"));
    }
    const Term validator = find_term(operands, is_function);
    const bool takes_message =
        phrase.key.starts_with("throwswith") || phrase.key.starts_with("panicswith");
    std::erase_if(operands, [&](const Term& term) {
        return is_function(term) || (is_text(term) && !takes_message);
    });
    host.recorder().assert_that(
        condition_of(phrase, {host.language(), call.name(), subject, operands}));
    if (const Term verdict = validator ? host.invoke(validator, {thrown_by(subject)}) : nullptr;
        verdict && !verdict->literal) {
        host.recorder().assert_that(verdict);
    }
    host.is_pending = phrase.key == "rejects" || call.name().ends_with("Async");
    return thrown_by(subject);
}

// xUnit's `Assert.Contains(orders, order => order.IsPaid)`.
Term read_search_by_predicate(const Phrase& phrase, const Terms& operands, Host& host) {
    const Term fits = host.invoke(operands[1], {fold(op::element, {operands[0]})});
    const Term is_found = fold(op::any, {fold(op::each, {fits, make_boolean(true)})});
    host.recorder().assert_that(phrase.is_negated ? fold("not", {is_found}) : is_found);
    return operands[0];
}

Term read_unknown_assertion(const Call& call, Terms operands, Host& host) {
    Terms checked;
    if (call.receiver() && !is_name(call.receiver())) {
        checked.push_back(call.receiver());
    }
    for (Term& operand : operands) {
        operand = run_for_error(operand, host);
    }
    if (!operands.empty() && (!operands[0]->literal || call.name() == "compile_fail")) {
        checked.push_back(operands[0]);
        operands.erase(operands.begin());
    }
    std::ranges::copy_if(call.keywords, std::back_inserter(operands),
                         [](const Term& keyword) { return keyword->text != "msg"; });
    host.recorder().assert_that(unknown_condition(call.name(), checked, operands));
    return call.as_term();
}

// Beyond the arguments that a matcher needs come a tolerance, or else the message.
Terms arguments_for(const Matcher& matcher, const Terms& operands) {
    Terms arguments(operands.begin() + 1, operands.end());
    const bool has_tolerance = matcher.arity == 1 && arguments.size() > 1 &&
                               !is_text(arguments[1]) && !is_function(arguments[1]);
    const bool takes_all =
        is_listed("calledwith", matcher.keys) || is_listed("property", matcher.keys);
    arguments.resize(takes_all ? arguments.size() : matcher.arity + (has_tolerance ? 1 : 0));
    return arguments;
}

// What Mockito's `verify` gives: (mock, how often).
constexpr std::string_view verification = "verification";

Term count_condition(const Term& method, const Term& mode) {
    const Term count = make_member(method, "call_count");
    const Call call =
        is_keyword(mode) ? Call{make_name(mode->text), mode->operands} : call_in(mode);
    if (call.verb == "never") {
        return fold("==", {count, make_number(0)});
    }
    const Term times =
        call.argument(0) && call.verb != "timeout" ? call.argument(0) : make_number(1);
    if (call.verb.starts_with("atmost")) {
        return fold("<=", {count, times});
    }
    return fold(call.verb.starts_with("atleast") ? ">=" : "==", {count, times});
}

void verify(const Call& expected, const Term& mode, Host& host) {
    host.recorder().assert_that(count_condition(expected.callee, mode));
    if (!expected.positional.empty() && call_in(mode).verb != "never") {
        host.recorder().assert_that(equals(make_member(expected.callee, "call_args"),
                                           make_list(expected.positional), host.language()));
    }
}

}  // namespace

bool is_failure(const Call& call, const Language& language) {
    if (!call.receiver()) {
        return is_listed(call.verb, "fail flunk addfailure failcheck gtestfail") ||
               is_listed(call.verb, language.failing_functions);
    }
    if (is_named(call.receiver(), "t") && is_listed(call.verb, language.failing_handle_methods)) {
        return true;
    }
    const std::string owner = owner_of(call);
    return is_listed(call.verb, "fail failf failnow failnowf") &&
           (is_listed(owner, libraries) || is_listed(owner, "t expect done this pytest"));
}

void name_matcher(const Call& call, size_t first, Host& host) {
    const bool is_never_reported =
        host.file_mentions("new SoftAssert") && !host.file_mentions("assertAll");
    if (is_never_reported && has_word(host.recorder().place.line.text, "soft softly")) {
        host.recorder().bypass_since(first, Bypass::swallow, make_name("nothing calls assertAll"));
    }
    const bool is_always_strict =
        call.name().ends_with("qual") && !call.name().starts_with("to") &&
        (host.file_mentions("assert/strict") || is_operation(call.receiver(), "expectation"));
    for (Assertion& assertion : host.recorder().assertions_since(first)) {
        assertion.matcher = is_always_strict ? "" : call.name();
    }
}

Term read_assertion(const Call& call, Host& host) {
    const Phrase phrase = phrase_for(call);
    const bool only_hands_out = call.positional.empty() && phrase.key == "truthy";
    if (only_hands_out || is_listed(phrase.key, no_matchers) ||
        !is_assertion(call, phrase, host.language())) {
        return nullptr;
    }
    const Matcher* matcher = find_matcher(phrase.key);
    Terms operands = operands_of(call, matcher, host);
    if (call.name() == "assert_response") {
        operands.insert(operands.begin(), host.look_up("response"));
    }
    const bool is_about_error = matcher != nullptr && (is_listed("throws", matcher->keys) ||
                                                       is_listed("nothrow", matcher->keys));
    if (call.keyword("type") && !is_about_error && phrase.key != "equal") {
        operands.push_back(call.keyword("type"));
    }
    if (matcher == nullptr || operands.size() <= matcher->arity) {
        return read_unknown_assertion(call, operands, host);
    }
    if (is_listed(call.name(), "Contains DoesNotContain") && is_function(operands[1])) {
        return read_search_by_predicate(phrase, operands, host);
    }
    const size_t first = host.recorder().assertion_count();
    if (is_about_error) {
        Term error = read_error_assertion(call, phrase, operands, host);
        name_matcher(call, first, host);
        return error;
    }
    const bool has_collection_first =
        phrase.key == "contains" && owner_of(call) == "collectionassert";
    if (matcher->arity > 0 && !call.keyword("type") && !has_collection_first &&
        has_subject_second(phrase, operands, host)) {
        std::swap(operands[0], operands[1]);
    }
    const Check check{host.language(), call.callee->text, operands[0],
                      arguments_for(*matcher, operands)};
    const Term condition = condition_of(phrase, check);
    if (has_form(operands[0], Form::boolean) && truth_of(condition) == false) {
        host.recorder().fail();
    } else {
        host.recorder().assert_that(condition);
    }
    name_matcher(call, first, host);
    return host.language().assertions_give_outcome ? condition : operands[0];
}

Term read_verification(const Call& call, Host& host) {
    const Term receiver = call.receiver();
    if (is_operation(receiver, verification)) {
        verify({make_member(receiver->operands[0], call.name()), call.positional},
               receiver->operands[1], host);
        return make_null();
    }
    if (call.name() == "EXPECT_CALL" && call.argument(1)) {
        const Call expected = call_in(call.argument(1));
        const Term method = make_member(call.argument(0), expected.name());
        verify({method, expected.positional}, make_name("atLeastOnce"), host);
        return expectation_on(method);
    }
    if (is_listed(call.verb,
                  "verifynomoreinteractions verifynointeractions verifyall verifynoothercalls")) {
        host.recorder().assert_that(
            unknown_condition(call.verb, receiver ? Terms{receiver} : call.positional, {}));
        return make_null();
    }
    if (!is_listed(call.verb, host.language().mock_verifiers) || call.positional.empty()) {
        return nullptr;
    }
    const Term mode = call.keywords.empty() ? call.argument(1) : call.keywords[0];
    if (is_function(call.positional[0])) {
        const Term made =
            host.invoke(call.positional[0], {receiver ? receiver : make_name("mock")});
        verify(call_in(made), mode ? mode : make_name("atLeastOnce"), host);
        return make_null();
    }
    const bool is_mockito =
        (!receiver || is_listed(owner_of(call), "mockito inorder")) && host.file_mentions("ock");
    return is_mockito ? fold(verification, {call.positional[0], mode ? mode : make_name("once")})
                      : nullptr;
}

}  // namespace specgate::inline assertions::reading
