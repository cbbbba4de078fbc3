#include "assertions/frameworks/expectations.h"

#include <string>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/assertion_calls.h"
#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/expectation_steps.h"
#include "assertions/frameworks/matchers.h"
#include "assertions/frameworks/members.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr std::string_view expectation_symbol = "expectation";  // (subject, whether it is negated)

constexpr std::string_view openers =
    "expect assertthat expectthat requirethat checkthat that soft assertthatcode "
    "assertthatthrownby should";
constexpr std::string_view opener_owners =
    "chai assertions softly soft expect assert matcherassert truth g t asserts";

Term negated(const Term& term) {
    return fold(expectation_symbol, {term->operands[0], fold("not", {term->operands[1]})});
}

Term turned_to(const Term& term, const Term& subject) {
    return fold(expectation_symbol, {subject, term->operands[1]});
}

// `assertThat(x, matcher)` is whole, where `assertThat(x)` waits for its next step.
Term begin(const Call& call, Host& host) {
    const std::string verb = verb_of(call);
    const Language& language = host.language();
    const bool has_reason = call.positional.size() == 3 && verb == "assertthat";
    Term subject = call.positional[has_reason ? 1 : 0];
    subject = is_function(subject) ? run_for_error(subject, host) : subject;
    const Term matcher = !language.openers_take_matchers || verb == "expect"
                             ? nullptr
                             : call.argument(has_reason ? 2 : 1);
    if (verb == "assertthatthrownby") {
        host.recorder().assert_that(raises(subject, nullptr));
        return expectation_on(thrown_by(subject));
    }
    if (verb == "that" && (!matcher || has_form(matcher, Form::text))) {
        host.recorder().assert_that(subject);
    } else if (matcher) {
        host.recorder().assert_that(satisfies(subject, matcher, language));
    }
    return expectation_on(subject);
}

// `x shouldBe 1`, `x.must_equal 1`, `x.Should()`.
bool is_infix(const Call& call, const Language& language) {
    const Phrase phrase = phrase_of(call.name());
    if (is_named(call.receiver(), "should")) {
        return false;
    }
    if (phrase.key.empty()) {
        return is_listed(phrase.first_word, language.opening_methods);
    }
    return is_listed(phrase.first_word, language.matcher_prefixes) &&
           (find_matcher(phrase.key) != nullptr ||
            !phrase.last_link.starts_with(phrase.first_word));
}

Term take_step(const Term& term, const Call& call, Host& host) {
    const Phrase phrase = phrase_of(call.name());
    if (phrase.key.empty() && call.arguments().empty()) {
        return phrase.is_negated ? negated(term) : term;
    }
    return read_expectation_step(term, call, host);
}

}  // namespace

Term expectation_on(const Term& subject) {
    const Term expectation = fold(expectation_symbol, {subject, make_boolean(false)});
    return is_expectation(expectation) ? expectation : expectation_on(make_opaque(subject));
}

bool is_expectation(const Term& term) {
    return is_operation(term, expectation_symbol);
}

void assert_expected(const Term& expectation, const Term& condition, Recorder& recorder) {
    recorder.assert_that(expectation->operands[1]->number != 0 ? fold("not", {condition})
                                                               : condition);
}

Term read_expectation(const Call& call, Host& host) {
    const Term receiver = call.receiver();
    const std::string verb = verb_of(call);
    const Language& language = host.language();
    if (is_expectation(receiver)) {
        return take_step(receiver, call, host);
    }
    if (receiver && is_infix(call, language)) {
        return take_step(
            expectation_on(is_function(receiver) ? run_for_error(receiver, host) : receiver), call,
            host);
    }
    if (!receiver && !language.implicit_subject.empty() && is_listed(verb, "should shouldnot") &&
        !first_function_in(call)) {
        return take_step(expectation_on(host.look_up(language.implicit_subject)), call, host);
    }
    const bool opens = is_listed(verb, openers) || is_listed(call.name(), language.openers);
    if (opens && !call.positional.empty() &&
        (!receiver || is_listed(owner_of(call), opener_owners))) {
        return begin(call, host);
    }
    return nullptr;
}

Term read_expectation_word(const Term& object, std::string_view name, Host& host) {
    if (!is_expectation(object)) {
        return is_listed(name, host.language().opening_properties) ? expectation_on(object)
                                                                   : nullptr;
    }
    const Term& subject = object->operands[0];
    const Phrase phrase = phrase_of(name);
    if (phrase.key.empty()) {
        return phrase.is_negated ? negated(object) : object;
    }
    if (is_listed(phrase.key, "rejects resolves eventually rejected")) {
        host.is_pending = true;
        if (!phrase.key.starts_with("reject")) {
            return object;
        }
        assert_expected(object, raises(subject, nullptr), host.recorder());
        return turned_to(object, thrown_by(subject));
    }
    if (is_listed(phrase.key, "length lengthof")) {
        return turned_to(object, fold(op::length, {subject}));
    }
    // Jest's matchers are functions, which do nothing until they are called.
    if (is_listed(name, "true false ok null undefined empty exist called calledOnce")) {
        assert_expected(object, condition_of(phrase, {host.language(), name, subject}),
                        host.recorder());
    }
    return name == "Subject" ? subject : object;
}

}  // namespace specgate::inline assertions::reading
