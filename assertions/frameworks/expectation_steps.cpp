#include "assertions/frameworks/expectation_steps.h"

#include <algorithm>
#include <string>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/assertion_calls.h"
#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/expectations.h"
#include "assertions/frameworks/matchers.h"
#include "assertions/frameworks/members.h"
#include "assertions/frameworks/responses.h"
#include "assertions/frameworks/waits.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr std::string_view remarks =
    "as describedas withfailmessage overridingerrormessage withcontext usingrecursivecomparison "
    "willonce willrepeatedly insequence retiresonsaturation returnresult";

// Playwright's matchers, which wait for the page and so must be awaited.
constexpr std::string_view waiting_matchers =
    "visible hidden enabled disabled checked attached text containtext url title count attribute "
    "value class screenshot pass";

// The steps that lead to a part of the subject.
Term navigate(const Term& subject, const Call& step, Host& host) {
    const std::string verb = verb_of(step);
    const Term argument = step.argument(0);
    if (!argument) {
        if (is_listed(verb, "first singleelement")) {
            return fold_item(subject, make_number(0));
        }
        return verb == "size" ? fold(op::length, {subject}) : nullptr;
    }
    if (is_listed(verb, "ignoringfields ignoringcollectionorder excluding")) {
        return fold(op::without, {subject, make_list(step.positional)});
    }
    if (!is_listed(verb, "extracting element")) {
        return nullptr;
    }
    return is_function(argument) ? host.invoke(argument, {subject})
                                 : field_of(subject, argument, host.language());
}

// `satisfies(x -> ...)`, `allMatch(x -> ...)`.
void apply_function(const Term& expectation, const Call& step, Host& host) {
    const Term& subject = expectation->operands[0];
    const bool is_for_all = has_word(step.name(), {"all", "only", "each"});
    const bool is_for_any = has_word(step.name(), {"any", "none", "contain"});
    const Term result =
        host.invoke(first_function_in(step),
                    {is_for_all || is_for_any ? fold(op::element, {subject}) : subject});
    if (!result->literal && !is_expectation(result)) {
        const Term some = fold(op::any, {fold(op::each, {result, make_boolean(true)})});
        assert_expected(expectation, is_for_any ? some : result, host.recorder());
    }
}

Term condition_for(const Term& subject, const Call& step, const Phrase& phrase,
                   const Language& language) {
    const std::string name = step.name();
    Terms arguments = step.positional;
    std::erase_if(arguments, is_function);
    if (step.keyword("type")) {
        arguments.insert(arguments.begin(), step.keyword("type"));
    }
    // RSpec's `to`, and `should` in several libraries, take a matcher.
    if (phrase.key.empty() && !arguments.empty() && is_listed(phrase.last_link, "to should must")) {
        const Term condition = satisfies(subject, arguments[0], language);
        return phrase.is_negated ? fold("not", {condition}) : condition;
    }
    if (arguments.size() > 1 && language.matchers_wait && option_of(step, "timeout")) {
        arguments.pop_back();
    }
    return condition_of(phrase, {language, name, subject, arguments});
}

}  // namespace

Term read_expectation_step(const Term& expectation, const Call& step, Host& host) {
    const Term& subject = expectation->operands[0];
    const Phrase phrase = phrase_of(step.name());
    Recorder& recorder = host.recorder();
    if (is_listed(verb_of(step), remarks)) {
        return expectation;
    }
    if (const Term part = navigate(subject, step, host)) {
        return expectation_on(part);
    }
    if (is_function(step.argument(0))) {
        apply_function(expectation, step, host);
        return expectation;
    }
    if (host.language().matchers_wait) {
        record_waits(step, host.language().wait_unit, recorder);
        host.is_pending = host.is_pending || (is_listed(phrase.key, waiting_matchers) &&
                                              host.file_mentions("playwright"));
    }
    if (step.name() == "toPass") {
        host.bypass_statement(Bypass::retry, retry_condition(nullptr));
        return expectation;
    }
    const bool is_only_patient = step.positional.size() == 1 && option_of(step, "timeout") &&
                                 is_listed(phrase.key, waiting_matchers);
    const size_t first = recorder.assertion_count();
    assert_expected(
        expectation,
        condition_for(subject, is_only_patient ? Call{step.callee} : step, phrase, host.language()),
        recorder);
    name_matcher(step, first, host);
    if (phrase.key.starts_with("throw")) {
        return expectation_on(thrown_by(subject));
    }
    const bool descends = phrase.key == "property" && step.argument(0);
    return descends ? expectation_on(field_of(subject, step.argument(0), host.language()))
                    : expectation;
}

}  // namespace specgate::inline assertions::reading
