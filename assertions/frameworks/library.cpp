#include "assertions/frameworks/library.h"

#include <string>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/known_functions.h"
#include "assertions/frameworks/members.h"
#include "assertions/model/folding.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

// Owners that are no operand of their functions.
constexpr std::string_view namespaces =
    "math strings bytes reflect objects object arrays slices errors cmp fmt string json sort "
    "list set stream collections arguments uri url integer long stringutils buffer promise vec";

// `x.unwrap()` is `x`, and fails if there is none.
Term read_unwrap(const Call& call, Host& host) {
    const std::string verb = verb_of(call);
    if (!call.receiver() || !is_listed(verb, host.language().result_unwrappers)) {
        return nullptr;
    }
    const bool wants_error = verb.ends_with("err");
    const Term condition = fold(wants_error ? "==" : "!=", {call.receiver(), make_null()});
    if (wants_error) {
        host.recorder().assert_that(condition);
        return fold("error", {call.receiver()});
    }
    assert_incidentally(condition, host.recorder());
    return call.receiver();
}

// `t`, however a test comes by it, and the objects that only hand out assertions.
Term read_handle(const Call& call) {
    if (call.name() == "T" && call.positional.empty()) {
        return make_name("t");
    }
    const bool is_getter = is_listed(call.name(), "Require Assert") && call.positional.empty();
    const bool is_factory = call.name() == "New" && is_named(call.receiver(), "assert require");
    return is_getter || is_factory || call.name() == "SoftAssert" ? make_name("assert") : nullptr;
}

// Matchers and builders have names such as `contains` and `of` too.
bool is_plain_function(const Call& call, const Language& language) {
    constexpr std::string_view free_functions =
        "len abs fabs min max minof maxof string int int32 int64 uint64 float64 number staticcast "
        "move url uri listof arrayof "
        "setof aslist arguments row values valuesin maketuple makepair intarrayof mutablelistof "
        "mapof format testcasedata";
    if (!call.receiver()) {
        return is_listed(verb_of(call), free_functions) ||
               is_listed(verb_of(call), language.result_wrappers);
    }
    const bool is_static = is_named(call.receiver(), namespaces);
    return is_static ||
           !is_listed(verb_of(call),
                      "of create from resolve values arguments row url uri string int is err");
}

}  // namespace

Term configuration_of(const Term& predicate) {
    const Call call = call_in(predicate);
    if (!is_listed(call.name(), "all any not") || !has_form(predicate, Form::call)) {
        return is_named(predicate, "test") ? make_boolean(true) : predicate;
    }
    Term condition = make_boolean(call.name() != "any");
    for (const Term& part : call.arguments()) {
        condition = fold(call.name() == "any" ? "or" : "and", {condition, configuration_of(part)});
    }
    return call.name() == "not" ? fold("not", {condition}) : condition;
}

Term read_library_call(const Call& call, Host& host) {
    if (call.name() == "cfg" && call.arguments().size() == 1) {
        return configuration_of(call.arguments()[0]);
    }
    for (Term special : {read_unwrap(call, host), read_handle(call)}) {
        if (special) {
            return special;
        }
    }
    if (is_constraint_chain(call.callee) || first_function_in(call) ||
        !is_plain_function(call, host.language())) {
        return nullptr;
    }
    Terms operands = call.name() == "format" ? call.arguments() : call.positional;
    if (call.receiver() && !is_named(call.receiver(), namespaces)) {
        if (Term known = operands.empty()
                             ? known_member(call.receiver(), call.name(), host.language())
                             : nullptr) {
            return known;
        }
        operands.insert(operands.begin(), call.receiver());
    }
    return apply_known_function(verb_of(call), operands);
}

bool is_logging(const Call& call) {
    const std::string verb = verb_of(call);
    if (is_listed(verb, "print pprint println printf puts eprintln warn log logf writeline dbg")) {
        return true;
    }
    return has_word(facet_of(call.receiver()),
                    {"log", "logger", "logging", "console", "stdout", "stderr"}) &&
           is_listed(verb, "debug info error exception critical write warning warnf errorf infof");
}

}  // namespace specgate::inline assertions::reading
