#include "assertions/python/externals.h"

#include <cmath>
#include <map>

#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "assertions/python/http.h"

namespace specgate::inline assertions::reading::python {
namespace {

const std::map<std::string_view, std::string_view> exception_parents = {
    {"KeyError", "LookupError"},
    {"IndexError", "LookupError"},
    {"ZeroDivisionError", "ArithmeticError"},
    {"OverflowError", "ArithmeticError"},
    {"UnicodeError", "ValueError"},
    {"UnicodeDecodeError", "UnicodeError"},
    {"UnicodeEncodeError", "UnicodeError"},
    {"json.JSONDecodeError", "ValueError"},
    {"NotImplementedError", "RuntimeError"},
    {"RecursionError", "RuntimeError"},
    {"ModuleNotFoundError", "ImportError"},
    {"FileNotFoundError", "OSError"},
    {"FileExistsError", "OSError"},
    {"PermissionError", "OSError"},
    {"TimeoutError", "OSError"},
    {"ConnectionError", "OSError"},
    {"ConnectionRefusedError", "ConnectionError"},
    {"ConnectionResetError", "ConnectionError"},
    {"BrokenPipeError", "ConnectionError"},
    {"urllib.error.HTTPError", "urllib.error.URLError"},
    {"urllib.error.URLError", "OSError"},
    {"requests.HTTPError", "requests.RequestException"},
    {"requests.Timeout", "requests.RequestException"},
    {"requests.ConnectionError", "requests.RequestException"},
};

const std::map<std::string_view, std::string_view> aliases = {
    {"IOError", "OSError"}, {"socket.error", "OSError"}, {"unittest.mock.call", "mock.call"},
    {"xrange", "range"},    {"frozenset", "set"},
};

}  // namespace

Term external_name(std::string_view full_name) {
    if (const auto alias = aliases.find(full_name); alias != aliases.end()) {
        return external_name(alias->second);
    }
    if (is_one_of(full_name,
                  {"Exception", "BaseException", "object", "mock.ANY", "unittest.mock.ANY"})) {
        return fold(op::wildcard, {});
    }
    if (full_name == "math.inf") {
        return make_number(HUGE_VAL);
    }
    if (Term status = status_named(full_name)) {
        return status;
    }
    TermNode name{.form = Form::name, .text = std::string(full_name)};
    if (const auto parent = exception_parents.find(full_name); parent != exception_parents.end()) {
        name.operands = {external_name(parent->second)};
    }
    return make_term(std::move(name));
}

Term external_attribute(const Term& object, std::string_view name) {
    if (Term attribute = response_attribute(object, name)) {
        return attribute;
    }
    const bool is_wrapper =
        is_operation(object, "error") || has_form(value_of(object), Form::number);
    if (is_wrapper && is_one_of(name, {"value", "exception"})) {
        return object;
    }
    if (is_operation(object, op::duration) && is_one_of(name, {"seconds", "microseconds"})) {
        return fold("round", {object, make_text(name)});
    }
    if (name == "called") {
        return fold(">=", {make_member(object, "call_count"), make_number(1)});
    }
    return make_member(object, name);
}

}  // namespace specgate::inline assertions::reading::python
