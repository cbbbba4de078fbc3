#include "assertions/python/matchers.h"

#include <algorithm>
#include <map>

#include "assertions/frameworks/unknown_matchers.h"
#include "assertions/model/folding.h"
#include "assertions/model/implication.h"
#include "assertions/model/words.h"
#include "assertions/python/externals.h"
#include "assertions/python/iteration.h"
#include "assertions/python/operators.h"
#include "support/text.h"

namespace specgate::inline assertions::reading::python {
namespace {

// Names are in lower case and without "assert" or underscores, so one row serves `assertEqual`,
// nose's `assert_equal` and pytest-check's `check.equal`.
const std::map<std::string_view, std::string_view> comparisons = {
    {"equal", "=="},
    {"equals", "=="},
    {"listequal", "=="},
    {"dictequal", "=="},
    {"setequal", "=="},
    {"tupleequal", "=="},
    {"sequenceequal", "=="},
    {"multilineequal", "=="},
    {"notequal", "!="},
    {"notequals", "!="},
    {"is", "is"},
    {"isnot", "is not"},
    {"less", "<"},
    {"lessequal", "<="},
    {"greater", ">"},
    {"greaterequal", ">="},
    {"in", "in"},
    {"isin", "in"},
    {"notin", "not in"},
    {"isinstance", op::instance_of},
    {"regex", op::matches},
    {"regexpmatches", op::matches},
    {"startswith", op::starts_with},
    {"endswith", op::ends_with},
};

const std::map<std::string_view, std::string_view> opposites = {
    {"false", "true"},       {"isfalse", "true"},
    {"isnotnone", "isnone"}, {"notisinstance", "isinstance"},
    {"notregex", "regex"},   {"notalmostequal", "almostequal"},
};

std::string matcher_name(const Call& call) {
    std::string name = lowercase(replace_all(call.name(), "_", ""));
    if (call.full_name() == "jsonschema.validate" || name == "validateresponse") {
        return name;
    }
    if (name.starts_with("assert")) {
        return name == "assert" ? "true" : name.substr(std::string_view("assert").size());
    }
    const bool is_soft =
        call.full_name().starts_with("pytest_check.") || same(call.receiver(), make_name("check"));
    return is_soft ? name : "";
}

Term unittest_condition(std::string_view matcher, const Call& call) {
    if (const auto opposite = opposites.find(matcher); opposite != opposites.end()) {
        const Term condition = unittest_condition(opposite->second, call);
        return condition ? fold("not", {condition}) : nullptr;
    }
    Term first = call.argument(0, is_one_of(matcher, {"true"}) ? "expr" : "first");
    const Term second = call.argument(1, "second");
    if (first && is_one_of(matcher, {"true", "istrue"})) {
        return first;
    }
    if (first && matcher == "isnone") {
        return compare("is", first, make_null());
    }
    if (!first || !second) {
        return nullptr;
    }
    if (is_one_of(matcher, {"almostequal", "almostequals", "allclose"})) {
        Call named = call;
        if (call.argument(2)) {
            named.keywords.push_back(
                make_keyword(matcher == "allclose" ? "rtol" : "places", call.argument(2)));
        }
        return compare("==", first, approximately(second, named));
    }
    if (matcher == "status" || matcher == "statuscode") {
        return compare("==", fold(op::status, {first}), second);
    }
    if (matcher == "contains") {
        const Term status = call.keyword("status_code");
        return fold("and",
                    {compare("==", fold(op::status, {first}), status ? status : make_number(200)),
                     compare("in", second, make_member(first, "content"))});
    }
    if (is_one_of(matcher, {"countequal", "itemsequal"})) {
        return compare("==", fold("sorted", {first}), fold("sorted", {second}));
    }
    const auto row = comparisons.find(matcher);
    return row == comparisons.end() ? nullptr : compare(row->second, first, second);
}

Term mock_condition(std::string matcher, const Call& call) {
    matcher = replace_all(matcher, "awaited", "called");
    if (!call.receiver() || !contains(matcher, "called")) {
        return nullptr;
    }
    const Term count = make_member(call.receiver(), "call_count");
    if (matcher == "notcalled") {
        return compare("==", count, make_number(0));
    }
    Term times = compare(contains(matcher, "once") ? "==" : ">=", count, make_number(1));
    if (!matcher.ends_with("with")) {
        return times;
    }
    const Term expected = Call{make_name("mock.call"), call.positional, call.keywords}.as_term();
    return fold("and", {times, compare("==", make_member(call.receiver(), "call_args"), expected)});
}

}  // namespace

Term condition_asserted_by(const Call& call) {
    if (call.name() == "raise_for_status" && call.receiver()) {
        return compare("<", fold(op::status, {call.receiver()}), make_number(400));
    }
    const std::string matcher = matcher_name(call);
    if (matcher.empty()) {
        return nullptr;
    }
    if (Term condition = unittest_condition(matcher, call)) {
        return condition;
    }
    if (Term condition = mock_condition(matcher, call)) {
        return condition;
    }
    // Of any other matcher we know only that it checks its first argument against the rest.
    Call rest = call;
    std::erase_if(rest.keywords, [](const Term& keyword) { return keyword->text == "msg"; });
    Terms checked;
    if (!rest.positional.empty() && !call.receiver()) {
        checked.push_back(rest.positional[0]);
        rest.positional.erase(rest.positional.begin());
    }
    if (call.receiver()) {
        checked.push_back(call.receiver());
    }
    return unknown_condition(call.name(), checked, rest.arguments());
}

ExpectedError error_expected_by(const Call& call) {
    const std::string matcher =
        call.full_name().starts_with("pytest.") ? call.name() : matcher_name(call);
    const bool takes_pattern = is_one_of(
        matcher, {"raisesregex", "raisesregexp", "warnsregex", "raisesmessage", "warnsmessage"});
    if (!takes_pattern && !is_one_of(matcher, {"raises", "warns", "logs", "deprecated_call"})) {
        return {};
    }
    const Term types = call.argument(0, "expected_exception");
    ExpectedError expected{types ? types : make_name(matcher),
                           takes_pattern ? call.argument(1) : call.keyword("match")};
    const size_t callee = takes_pattern ? 2 : 1;
    if (call.argument(callee) && matcher != "logs") {
        const auto arguments = std::span(call.positional).subspan(callee + 1);
        expected.call = {
            call.argument(callee), {arguments.begin(), arguments.end()}, call.keywords};
    }
    return expected;
}

Term anything_raises(const Term& types) {
    return fold(op::raises, {make_name("anything"), types});
}

bool catches_failures(const Term& types) {
    return std::ranges::any_of(elements_of(types).value_or(Terms{types}), [](const Term& type) {
        return is_subtype(external_name("AssertionError"), type);
    });
}

Term error_of(const Term& call) {
    return fold("error", {call});
}

}  // namespace specgate::inline assertions::reading::python
