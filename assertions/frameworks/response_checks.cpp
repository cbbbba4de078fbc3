#include "assertions/frameworks/response_checks.h"

#include <algorithm>
#include <string>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/expectations.h"
#include "assertions/frameworks/responses.h"
#include "assertions/frameworks/statuses.h"
#include "assertions/frameworks/waits.h"
#include "assertions/model/folding.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

// What REST Assured's `then()` gives: (request).
constexpr std::string_view validation = "validation";

Term body_condition(const Term& request, const Term& expected, const Language& language) {
    const bool wants_text = is_text(expected) || is_operation(expected, "regex");
    return equals_or_matches(wants_text ? text_of(request) : fold("json", {request}), expected,
                             language);
}

bool is_status(const Term& expected) {
    return is_number(expected) ||
           (!expected->literal && has_word(facet_of(expected), "status code"));
}

Terms supertest_conditions(const Term& request, const Terms& arguments, const Language& language) {
    const Term status = fold(op::status, {request});
    const Term& first = arguments[0];
    if (is_status(first)) {
        Terms conditions = {fold("==", {status, first})};
        if (arguments.size() > 1) {
            conditions.push_back(body_condition(request, arguments[1], language));
        }
        return conditions;
    }
    if (is_list(first) && !first->operands.empty() &&
        std::ranges::all_of(first->operands, is_status)) {
        return {fold("in", {status, first})};
    }
    return {arguments.size() > 1
                ? equals_or_matches(header_of(request, first), arguments[1], language)
                : body_condition(request, first, language)};
}

Term apply_supertest_expect(const Call& call, Host& host) {
    Term request = call.receiver();
    Terms arguments = call.positional;
    host.is_pending = true;
    if (arguments.size() == 1 && is_function(arguments[0])) {
        host.invoke(arguments[0], {request});
        return request;
    }
    const Term callback = arguments.back();
    const bool has_callback =
        arguments.size() > 1 && (is_function(callback) || mentions(callback, make_name("done")));
    arguments.resize(arguments.size() - (has_callback ? 1 : 0));
    for (const Term& condition : supertest_conditions(request, arguments, host.language())) {
        host.recorder().assert_that(condition);
    }
    if (has_callback) {
        call_back(callback, request, host);
    }
    return request;
}

Terms validation_conditions(const Call& call, const Term& request, const Language& language) {
    const Terms& arguments = call.positional;
    if (call.verb == "time") {
        const Term unit = arguments.size() > 1 ? arguments[1] : make_number(1e-3);
        return {equals(fold("/", {fold(op::duration, {request}), unit}), arguments[0], language)};
    }
    if (arguments.size() == 1) {
        const Term part = response_part(request, call.verb, language);
        return {equals(part ? part : make_member(request, call.verb), arguments[0], language)};
    }
    Terms conditions;
    for (size_t index = 0; index + 1 < arguments.size(); index += 2) {
        const Term subject = call.verb == "body" ? json_at(request, arguments[index])
                                                 : header_of(request, arguments[index]);
        conditions.push_back(equals(subject, arguments[index + 1], language));
    }
    return conditions;
}

Term read_validation(const Call& call, Host& host) {
    const Term& request = call.receiver()->operands[0];
    if (call.verb == "extract") {
        return request;
    }
    if (!call.positional.empty()) {
        for (const Term& condition : validation_conditions(call, request, host.language())) {
            host.recorder().assert_that(condition);
        }
    }
    return call.receiver();
}

}  // namespace

Term read_spring_matcher(const Call& call, Host& host) {
    const bool is_step = call.verb.starts_with("expect") && call.receiver();
    const std::string part = is_step ? call.verb.substr(6) : call.verb;
    const bool is_static = !call.receiver() || owner_of(call) == "mockmvcresultmatchers";
    if (!is_listed(part, "status jsonpath content body header") ||
        (!is_step && !is_static && part != "jsonpath")) {
        return nullptr;
    }
    const Term request = host.recorder().last_request();
    if (!request || !host.file_mentions(is_step || !is_static ? "expect" : "andExpect") ||
        (part == "jsonpath" && call.positional.empty())) {
        return nullptr;
    }
    if (part != "jsonpath") {
        return expectation_on(
            response_part(request, part == "content" ? "body" : part, host.language()));
    }
    const Term field = json_at(request, call.positional[0]);
    if (call.argument(1)) {
        host.recorder().assert_that(equals(field, call.argument(1), host.language()));
    }
    return expectation_on(field);
}

Term read_supertest(const Call& call, Host& host) {
    const Term receiver = call.receiver();
    const bool is_step = receiver && !is_name(receiver) && call.verb == "expect";
    return is_step && !call.positional.empty() ? apply_supertest_expect(call, host) : nullptr;
}

Term read_response_check(const Call& call, Host& host) {
    Term receiver = call.receiver();
    if (is_operation(receiver, validation)) {
        return read_validation(call, host);
    }
    if (is_request(receiver) && call.verb == "then" && call.positional.empty()) {
        return fold(validation, {receiver});
    }
    if (receiver && is_listed(call.verb, "ensuresuccessstatuscode errorforstatus")) {
        host.recorder().assert_that(status_class_called("success", fold(op::status, {receiver})));
        return receiver;
    }
    return is_listed(call.verb, "andexpect andexpectall anddo") ? receiver : nullptr;
}

}  // namespace specgate::inline assertions::reading
