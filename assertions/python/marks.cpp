#include "assertions/python/marks.h"

#include "assertions/model/folding.h"
#include "assertions/model/recorder.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading::python {
namespace {

Term condition_of(const Call& call) {
    const Term condition = call.argument(0, "condition");
    if (!condition) {
        return make_boolean(true);
    }
    // pytest evaluates a condition that is given as a string.
    return has_form(condition, Form::text) ? make_name(condition->text) : condition;
}

Mark retry_mark(const Call& call) {
    const Term attempts = find_part(make_list(call.arguments()), [](const Term& part) {
        return has_form(part, Form::number) && part->number >= 1;
    });
    return {Bypass::retry, retry_condition(attempts), attempts};
}

}  // namespace

std::optional<Mark> mark_of(const Term& decorator) {
    const Call call = call_in(decorator);
    const std::string name = call.name();
    if (name == "skip") {
        return Mark{Bypass::skip, make_boolean(true)};
    }
    if (name == "skipif" || name == "skipIf") {
        return Mark{Bypass::skip, condition_of(call)};
    }
    if (name == "skipUnless") {
        return Mark{Bypass::skip, fold("not", {condition_of(call)})};
    }
    if (name == "xfail" || name == "expectedFailure") {
        return Mark{Bypass::expected_failure, condition_of(call)};
    }
    if (has_word(name, {"flaky", "retry", "retrying", "rerun"}) ||
        call.full_name().starts_with("backoff.")) {
        return retry_mark(call);
    }
    if (has_word(name, {"skip", "skipif", "nottest"})) {
        return Mark{Bypass::skip, decorator};
    }
    return std::nullopt;
}

std::optional<Mark> mark_set_by(const Call& call) {
    const std::string name = call.name();
    if (is_one_of(call.full_name(), {"pytest.skip", "pytest.exit", "os._exit"}) ||
        name == "skipTest") {
        return Mark{Bypass::skip, make_boolean(true)};
    }
    if (call.full_name() == "pytest.xfail") {
        return Mark{Bypass::expected_failure, make_boolean(true)};
    }
    if (name == "importorskip" && call.argument(0, "modname")) {
        return Mark{Bypass::skip, fold("cannot import", {call.argument(0, "modname")})};
    }
    if (is_one_of(name, {"add_marker", "applymarker"}) && call.argument(0)) {
        return mark_of(call.argument(0));
    }
    const Term retries = call.keyword(name == "HTTPAdapter" ? "max_retries" : "retries");
    const bool is_transport =
        is_one_of(name, {"HTTPAdapter", "HTTPTransport", "AsyncHTTPTransport"});
    if (is_transport && retries && truth_of(retries).value_or(true)) {
        return retry_mark({call.callee, {retries}});
    }
    return std::nullopt;
}

}  // namespace specgate::inline assertions::reading::python
