#include "assertions/frameworks/mocks.h"

#include <string>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/expectations.h"
#include "assertions/frameworks/unknown_matchers.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

// What Mockito's `verify` gives: (mock, how often).
constexpr std::string_view verification = "verification";

Term count_condition(const Term& method, const Term& mode) {
    const Term count = make_member(method, "call_count");
    const Call call =
        has_form(mode, Form::keyword) ? Call{make_name(mode->text), mode->operands} : call_in(mode);
    const std::string verb = verb_of(call);
    if (verb == "never") {
        return fold("==", {count, make_number(0)});
    }
    const Term times = call.argument(0) && verb != "timeout" ? call.argument(0) : make_number(1);
    if (verb.starts_with("atmost")) {
        return fold("<=", {count, times});
    }
    return fold(verb.starts_with("atleast") ? ">=" : "==", {count, times});
}

void verify(const Call& expected, const Term& mode, Host& host) {
    host.recorder().assert_that(count_condition(expected.callee, mode));
    if (!expected.positional.empty() && verb_of(call_in(mode)) != "never") {
        host.recorder().assert_that(equals(make_member(expected.callee, "call_args"),
                                           make_list(expected.positional), host.language()));
    }
}

}  // namespace

Term read_verification(const Call& call, Host& host) {
    const Term receiver = call.receiver();
    if (is_operation(receiver, verification)) {
        verify({make_member(receiver->operands[0], call.name()), call.positional},
               receiver->operands[1], host);
        return make_null();
    }
    const std::string verb = verb_of(call);
    if (call.name() == "EXPECT_CALL" && call.argument(1)) {
        const Call expected = call_in(call.argument(1));
        const Term method = make_member(call.argument(0), expected.name());
        verify({method, expected.positional}, make_name("atLeastOnce"), host);
        return expectation_on(method);
    }
    if (is_listed(verb,
                  "verifynomoreinteractions verifynointeractions verifyall verifynoothercalls")) {
        host.recorder().assert_that(
            unknown_condition(verb, receiver ? Terms{receiver} : call.positional, {}));
        return make_null();
    }
    if (!is_listed(verb, host.language().mock_verifiers) || call.positional.empty()) {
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
