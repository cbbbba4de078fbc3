#include "assertions/python/library.h"

#include <cmath>
#include <map>

#include "assertions/frameworks/duration_builders.h"
#include "assertions/model/folding.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"
#include "assertions/python/http.h"
#include "assertions/python/operators.h"
#include "assertions/syntax/literals.h"
#include "support/text.h"

namespace specgate::inline assertions::reading::python {
namespace {

struct Signature {
    std::string_view operation;
    size_t operand_count;
};

// A method's object is its first operand.
const std::map<std::string_view, Signature> functions = {
    {"len", {op::length, 1}},
    {"all", {op::all, 1}},
    {"any", {op::any, 1}},
    {"abs", {"abs", 1}},
    {"set", {"set", 1}},
    {"sorted", {"sorted", 1}},
    {"str", {"str", 1}},
    {"json.loads", {"json", 1}},
    {"json.load", {"json", 1}},
    {"isinstance", {op::instance_of, 2}},
    {"urllib.parse.urljoin", {op::concat, 2}},
    {"enumerate", {"enumerate", 1}},
    {"sum", {"sum", 1}},
    {"statistics.mean", {"average", 1}},
    {"statistics.median", {"average", 1}},
};

const std::map<std::string_view, Signature> methods = {
    {"startswith", {op::starts_with, 2}},
    {"endswith", {op::ends_with, 2}},
    {"lower", {"lower", 1}},
    {"casefold", {"lower", 1}},
    {"upper", {"upper", 1}},
    {"strip", {"strip", 1}},
    {"json", {"json", 1}},
    {"get_json", {"json", 1}},
    {"items", {"items", 1}},
    {"values", {"values", 1}},
    {"getcode", {op::status, 1}},
};

Term apply(const std::map<std::string_view, Signature>& table, std::string_view name,
           const Terms& operands) {
    const auto row = table.find(name);
    const bool fits = row != table.end() && row->second.operand_count == operands.size();
    return fits ? fold(row->second.operation, operands) : nullptr;
}

// int(), float() and round() leave a number alone, and a time that is in milliseconds or finer.
Term convert_number(const Call& call) {
    Term value = call.positional[0];
    // A limit that the environment may override is as wide as its default.
    const Call lookup = call_in(value);
    if (is_one_of(lookup.full_name(), {"os.getenv", "os.environ.get"}) && lookup.argument(1)) {
        const Term fallback = lookup.argument(1);
        value =
            has_form(fallback, Form::text) ? make_number(read_number(fallback->text)) : fallback;
    }
    const Linear linear = linear_form_of(value);
    const bool is_fine_time = is_operation(linear.base, op::duration) && linear.scale >= 1000;
    const bool is_whole =
        has_form(value, Form::number) && value->number == std::floor(value->number);
    if (call.name() == "float" || is_fine_time || is_whole || is_operation(value, op::status)) {
        return value;
    }
    const bool rounds = call.name() == "round" || is_operation(linear.base, op::duration);
    return fold(rounds ? "round" : "int", {value});
}

Term search_pattern(const Call& call) {
    const Term pattern = call.positional[0];
    const Term start = make_text(call.name() == "search" ? "" : "^");
    const Term end = make_text(call.name() == "fullmatch" ? "$" : "");
    return fold(op::matches, {call.positional[1], fold(op::concat, {start, pattern, end})});
}

Term evaluate_collection_function(std::string_view name, const Call& call) {
    const Terms& arguments = call.positional;
    if (name == "dict" && arguments.empty()) {
        return call.keywords_as_map();
    }
    if (name == "range" && (arguments.size() == 1 || arguments.size() == 2)) {
        return fold(op::range,
                    {arguments.size() == 1 ? make_number(0) : arguments[0], arguments.back()});
    }
    if (is_one_of(name, {"list", "tuple"}) && arguments.size() == 1) {
        return arguments[0];
    }
    if (is_one_of(name, {"min", "max", "zip"})) {
        return fold(name, call.arguments());
    }
    return nullptr;
}

Term evaluate_function(const Call& call) {
    const std::string_view name = call.full_name();
    const size_t count = call.positional.size();
    if (is_one_of(name, {"int", "float", "round"}) && count > 0) {
        return convert_number(call);
    }
    if (name == "bool" && count == 1) {
        return fold("not", {fold("not", {call.positional[0]})});
    }
    if (is_one_of(name, {"re.search", "re.match", "re.fullmatch"}) && count >= 2) {
        return search_pattern(call);
    }
    if (call.name() == "isclose" && count == 2) {
        return compare("==", call.positional[0], approximately(call.positional[1], call));
    }
    if (call.name() == "approx" && call.argument(0, "expected")) {
        Call named = call;
        if (call.argument(1)) {
            named.keywords.push_back(make_keyword("rel", call.argument(1)));
        }
        return approximately(call.argument(0, "expected"), named);
    }
    if (Term seconds = duration_built_by(call)) {
        return seconds;
    }
    const bool only_describes = is_one_of(name, {"type", "mock.call", "repr", "hasattr"}) ||
                                call.name() == "param" || name.starts_with("pytest.mark.");
    if (only_describes) {
        return call.as_term();
    }
    const Term collection = evaluate_collection_function(name, call);
    return collection ? collection : apply(functions, name, call.arguments());
}

Term evaluate_method(const Call& call) {
    const std::string name = call.name();
    Term object = call.receiver();
    const size_t count = call.positional.size();
    if (name == "format" && has_form(object, Form::text)) {
        return format_with_braces(object->text, call.arguments());
    }
    if (is_one_of(name, {"total_seconds", "keys", "encode", "decode"})) {
        return object;
    }
    if (is_one_of(name, {"rstrip", "lstrip"}) && same(call.argument(0), make_text("/"))) {
        return object;
    }
    if (is_one_of(name, {"issubset", "issuperset"}) && count == 1) {
        return name == "issubset" ? subset(object, call.positional[0])
                                  : subset(call.positional[0], object);
    }
    if (name == "get" && (count == 1 || count == 2) && call.keywords.empty() &&
        !request_made_by(call)) {
        const Term stand_in = count == 2 ? call.positional[1] : make_null();
        const Term item = fold_item(object, call.positional[0]);
        const bool is_missing =
            object->literal && has_form(item, Form::item) && item->operands[1]->literal;
        return is_missing ? stand_in : fold(op::fallback, {item, stand_in});
    }
    Terms operands = call.arguments();
    operands.insert(operands.begin(), object);
    return apply(methods, name, operands);
}

}  // namespace

Term evaluate_library_call(const Call& call) {
    return call.receiver() ? evaluate_method(call) : evaluate_function(call);
}

bool is_logging(const Call& call) {
    const std::string owner =
        call.receiver() ? facet_of(call.receiver()) : std::string(call.full_name());
    if (is_one_of(call.name(), {"print", "pprint", "warn", "warning"})) {
        return true;
    }
    return has_word(owner, {"log", "logger", "logging", "stderr", "stdout"}) &&
           is_one_of(call.name(),
                     {"debug", "info", "error", "exception", "critical", "log", "write"});
}

}  // namespace specgate::inline assertions::reading::python
