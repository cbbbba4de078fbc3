#include "assertions/frameworks/errors.h"

#include <algorithm>
#include <map>

#include "assertions/frameworks/arguments.h"
#include "assertions/model/folding.h"
#include "assertions/model/implication.h"
#include "assertions/model/lists.h"
#include "assertions/model/rounds.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

// The errors of standard libraries, under their parents.
const std::map<std::string_view, std::string_view> error_families = {
    {"ArithmeticError", "ZeroDivisionError OverflowError"},
    {"ConnectionError", "ConnectionRefusedError ConnectionResetError BrokenPipeError"},
    {"ImportError", "ModuleNotFoundError"},
    {"LookupError", "KeyError IndexError"},
    {"OSError",
     "FileNotFoundError FileExistsError PermissionError TimeoutError ConnectionError URLError"},
    {"RequestException", "HTTPError Timeout ConnectionError"},
    {"RuntimeError", "NotImplementedError RecursionError"},
    {"URLError", "HTTPError"},
    {"UnicodeError", "UnicodeDecodeError UnicodeEncodeError"},
    {"ValueError", "UnicodeError JSONDecodeError"},
};

Term type_named(std::string_view name) {
    TermNode type{.form = Form::name, .text = std::string(name)};
    for (const auto& [parent, children] : error_families) {
        if (is_listed(name, children)) {
            type.operands.push_back(type_named(parent));
        }
    }
    return make_term(type);
}

}  // namespace

Term as_type(const Term& type) {
    constexpr std::string_view broad =
        "Error Exception BaseException Throwable RuntimeException StandardError exception Object "
        "object Any";
    if (is_string(type)) {
        return make_name(plain_name(type->text));
    }
    if (is_list(type)) {
        return make_list(transformed(type->operands, as_type));
    }
    if (is_function(type) || (type && !is_name(type) && !is_member(type))) {
        return type;
    }
    if (!type || is_listed(type->text, broad)) {
        return fold(op::wildcard, {});
    }
    return is_name(type) && !type->operands.empty() ? type : type_named(type->text);
}

Term raises(const Term& source, const Term& type) {
    return fold(op::raises, {is_thrown(source) ? source->operands[0] : source, as_type(type)});
}

Term anything_raises(const Term& type) {
    return raises(make_name("anything"), type);
}

Term thrown_by(const Term& source) {
    return is_thrown(source) ? source : fold("thrown", {source});
}

bool is_thrown(const Term& term) {
    return is_operation(term, "thrown");
}

Term message_of(const Term& error) {
    return make_member(error, "message");
}

Term is_instance(const Term& value, const Term& type) {
    return is_thrown(value) ? raises(value, type) : fold(op::instance_of, {value, as_type(type)});
}

Term expected_error(const Term& type, const Term& pattern) {
    return fold("expected error", {as_type(type), pattern ? pattern : make_null()});
}

bool is_expected_error(const Term& term) {
    return is_operation(term, "expected error");
}

Term assert_raised(const Term& expected, const std::function<Term()>& run, Recorder& recorder) {
    const Term& types = expected->operands[0];
    const Term& pattern = expected->operands[1];
    const auto takes_failures = [](const Term& type) {
        return is_subtype(make_name("AssertionError"), type);
    };
    const Recorder::Place place = recorder.place;
    const size_t first_call = recorder.calls().size();
    Term source;
    {
        const Recorder::Block block(recorder);
        if (std::ranges::any_of(one_or_many(types), takes_failures)) {
            recorder.bypass(Bypass::swallow, anything_raises(types));
        }
        source = error_source(first_call, run(), recorder);
    }
    recorder.place = place;
    recorder.assert_that(raises(source, types));
    if (!is_null(pattern)) {
        recorder.assert_that(fold(op::matches, {message_of(thrown_by(source)), pattern}));
    }
    return thrown_by(source);
}

}  // namespace specgate::inline assertions::reading
