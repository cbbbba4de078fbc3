// The decorators and calls that skip a test, expect it to fail, or run it again.
#include "assertions/frameworks/marks.h"

#include "assertions/frameworks/imports.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "assertions/pytest/items.h"

namespace specgate::inline assertions::reading::pytest {
namespace {

Term retry_mark(const Term& decorator) {
    const Term attempts = attempts_allowed_by(decorator);
    return make_call("retry", attempts ? Terms{attempts} : Terms{});
}

// For a call that takes effect at once, such as pytest.skip().
std::optional<Mark> mark_set_by(const Call& call, const SourceLine& line) {
    const std::string name = call.name();
    if (is_listed(call.full_name(), "pytest.skip pytest.exit os._exit") || name == "skipTest") {
        return Mark{make_name("skip"), line};
    }
    if (call.full_name() == "pytest.xfail") {
        return Mark{make_name("failing"), line};
    }
    if (name == "importorskip" && call.argument(0, "modname")) {
        return Mark{make_name("skip"), line, cannot_import(call.argument(0, "modname"))};
    }
    if (is_listed(name, "add_marker applymarker") && call.argument(0)) {
        return shared_mark_for({call.argument(0), line});
    }
    const Term retries = call.keyword(name == "HTTPAdapter" ? "max_retries" : "retries");
    if (is_listed(name, "HTTPAdapter HTTPTransport AsyncHTTPTransport") && retries &&
        truth_of(retries) != false) {
        return Mark{retry_mark(Call{call.callee, {retries}}.as_term()), line};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Mark> shared_mark_for(const Mark& decorator) {
    const Call call = call_in(decorator.call);
    const std::string name = call.name();
    // pytest evaluates a condition that is given as a string.
    const Term written = call.argument(0, "condition");
    const Term condition = is_string(written) ? make_name(written->text) : written;
    if (name == "timeout") {
        return decorator;
    }
    if (is_listed(name, "xfail expectedFailure")) {
        return Mark{make_name("failing"), decorator.line, condition};
    }
    if (is_retry_decorator(decorator.call)) {
        return Mark{retry_mark(decorator.call), decorator.line};
    }
    Mark skip{make_name("skip"), decorator.line};
    if (is_listed(name, "skipif skipIf skipUnless")) {
        skip.when = condition && name == "skipUnless" ? fold("not", {condition}) : condition;
    } else if (name != "skip") {
        skip.when = decorator.call;
    }
    return has_word(name, "skip skipif nottest") ? std::optional(skip) : std::nullopt;
}

Term read_mark(const Call& call, Host& host) {
    const SourceLine line = host.recorder().place.line;
    if (const std::optional<Mark> mark = mark_set_by(call, line)) {
        apply_mark(*mark, host);
        return call.as_term();
    }
    const std::string name = call.full_name();
    const bool is_mark = name.starts_with("pytest.mark.") || name.starts_with("unittest.skip");
    const bool takes_function = call.arguments().size() == 1 && is_function(call.argument(0));
    if (!takes_function || (!is_mark && !is_call(call.callee))) {
        return is_mark || is_listed(call.name(), "param wraps fixture") ? call.as_term() : nullptr;
    }
    // `decorator(definition)`, written as a call. Within a test, it can only be about that test.
    const std::optional<Mark> mark = shared_mark_for({call.callee, line});
    const bool is_in_test = host.recorder().place.statement.number != 0;
    if (mark && is_in_test && !is_retry_decorator(call.callee)) {
        apply_mark(*mark, host);
    }
    return host.decorate(call.argument(0), call.callee);
}

}  // namespace specgate::inline assertions::reading::pytest
