// The functions and attributes of Python's library, where they differ from the shared tables.
#include <cmath>
#include <map>

#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/requests.h"
#include "assertions/frameworks/responses.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/rounds.h"
#include "assertions/model/words.h"
#include "assertions/pytest/items.h"
#include "assertions/syntax/literals.h"

namespace specgate::inline assertions::reading::pytest {
namespace {

// The operation for each function of one argument.
const std::map<std::string_view, std::string_view> functions = {
    {"all", op::all},
    {"any", op::any},
    {"set", "set"},
    {"sorted", "sorted"},
    {"str", "str"},
    {"sum", "sum"},
    {"type", "typeof"},
    {"enumerate", "entries"},
    {"statistics.mean", "average"},
    {"statistics.median", "average"},
};

// int(), float() and round() leave a number alone, and a time that is in milliseconds or finer.
Term convert_number(const Call& call) {
    Term value = call.positional[0];
    // A limit that the environment may override is as wide as its default.
    const Call lookup = call_in(value);
    if (const Term usual = lookup.argument(1);
        usual && is_listed(lookup.full_name(), "os.getenv os.environ.get")) {
        value = is_string(usual) ? make_number(read_number(usual->text)) : usual;
    }
    const Linear linear = linear_form_of(value);
    const bool is_time = is_operation(linear.base, op::duration);
    const bool is_whole = is_number(value) && value->number == std::floor(value->number);
    if (call.name() == "float" || (is_time && linear.scale >= 1000) || is_whole ||
        is_operation(value, op::status)) {
        return value;
    }
    return fold(call.name() == "round" || is_time ? "round" : "int", {value});
}

Term zip(const Terms& columns) {
    std::vector<Terms> rows(columns[0]->operands.size());
    for (const Term& column : columns) {
        if (!is_list(column) || column->operands.size() != rows.size()) {
            return fold("zip", columns);
        }
        for (size_t index = 0; index < rows.size(); ++index) {
            rows[index].push_back(column->operands[index]);
        }
    }
    return make_list(transformed(rows, make_list));
}

Term apply_to_one(const std::string& name, const Term& first) {
    if (is_listed(name, "list tuple bool")) {
        return name == "bool" ? fold("not", {fold("not", {first})}) : first;
    }
    if (is_listed(name, "json.loads json.load") || (name == "str" && is_thrown(first))) {
        return name == "str" ? message_of(first) : json_of(first);
    }
    return functions.contains(name) ? fold(functions.at(name), {first}) : nullptr;
}

Term read_function(const std::string& name, const Call& call) {
    const Term first = call.argument(0);
    const Term second = call.argument(1);
    if (!first) {
        return is_listed(name, "dict types.SimpleNamespace") ? call.keywords_as_map() : nullptr;
    }
    if (is_listed(name, "int float round")) {
        return convert_number(call);
    }
    if (name == "zip") {
        return zip(call.positional);
    }
    if (name == "range" && !call.argument(2)) {
        return fold(op::range, {second ? first : make_number(0), call.positional.back()});
    }
    if (second && is_listed(name, "re.search re.match re.fullmatch")) {
        const Term start = make_text(name == "re.search" ? "" : "^");
        const Term end = make_text(name == "re.fullmatch" ? "$" : "");
        return fold(op::matches, {second, fold(op::concat, {start, first, end})});
    }
    if (second && is_listed(name, "isinstance urllib.parse.urljoin")) {
        return name == "isinstance" ? is_instance(first, second)
                                    : fold(op::concat, {first, second});
    }
    return call.arguments().size() == 1 ? apply_to_one(name, first) : nullptr;
}

// `body.get(key, stand_in)`.
Term read_lookup(const Call& call) {
    Term stand_in = call.argument(1) ? call.argument(1) : make_null();
    const Term item = item_of(call.receiver(), call.positional[0]);
    const bool is_missing =
        call.receiver()->literal && is_item(item) && call.positional[0]->literal;
    return is_missing ? stand_in : fold(op::fallback, {item, stand_in});
}

Term read_method(const std::string& name, const Call& call, Host& host) {
    Term object = call.receiver();
    const size_t count = call.arguments().size();
    const bool trims_slash =
        is_listed(name, "rstrip lstrip") && same(call.argument(0), make_text("/"));
    if (is_listed(name, "keys encode decode") || trims_slash) {
        return object;
    }
    if (name == "get" && (count == 1 || count == 2) && call.keywords.empty() &&
        !request_made_by(call, host.language())) {
        return read_lookup(call);
    }
    // Python reads such things as attributes, so a method of that name does some work.
    if (count == 0 && is_listed(name, "status size length count message") && !is_request(object)) {
        return host.recorder().call(call.as_term());
    }
    if (count == 0 && name == "values" && is_map(object)) {
        return column_of(object, 1);
    }
    return count == 0 && is_listed(name, "json get_json") ? fold("json", {object}) : nullptr;
}

// The fields of a namedtuple are known both by their names and by their positions.
Term make_record(const Call& call, const std::vector<std::string>& fields) {
    Terms entries;
    for (size_t index = 0; index < fields.size(); ++index) {
        if (const Term value = call.argument(index, fields[index])) {
            entries.push_back(make_list({make_text(fields[index]), value}));
            entries.push_back(make_list({make_number(static_cast<double>(index)), value}));
        }
    }
    return make_map(entries);
}

// urllib posts a request that has data, unless it is told a method.
Term open_url(Call call, Host& host) {
    const bool is_sent = call.name() == "urlopen";
    const Term data = call.argument(1, "data");
    const Term method = call.keyword("method");
    const Term usual = make_text(data && !is_null(data) ? "POST" : "GET");
    call = {make_name("request"), call.positional, call.keywords};
    call.positional.insert(call.positional.begin(), method && !is_null(method) ? method : usual);
    Term request = request_made_by(call, host.language());
    return request && is_sent ? host.perform(call) : request;
}

}  // namespace

Term read_library(const Call& call, Host& host) {
    const std::string name = call.name();
    if (const Call factory = call_in(call.callee);
        factory.name() == "namedtuple" && factory.argument(1)) {
        return make_record(call, names_in(factory.argument(1)));
    }
    if (name == "getresponse") {
        return host.recorder().last_request();
    }
    if (is_listed(call.full_name(), "mock.call unittest.mock.call")) {
        return make_list(call.arguments());
    }
    const bool is_method = call.receiver() && !is_namespace(call.callee);
    if (!is_method && is_listed(name, "urlopen Request") && is_url(call.argument(0, "url"))) {
        return open_url(call, host);
    }
    return is_method ? read_method(name, call, host) : read_function(call.full_name(), call);
}

Term read_member(const Term& object, std::string_view name) {
    if ((is_thrown(object) || number_of(object)) && is_listed(name, "value exception")) {
        return object;
    }
    // The error that urllib raises for a response is that response.
    if (is_thrown(object) && name == "code" && is_request(object->operands[0])) {
        return fold(op::status, object->operands);
    }
    if (is_operation(object, op::duration) && is_listed(name, "seconds microseconds")) {
        return fold("round", {object, make_text(name)});
    }
    if (!is_request(object) || !is_listed(name, "ok is_error elapsed")) {
        return nullptr;
    }
    return name == "elapsed"
               ? fold(op::duration, {object})
               : fold(name == "ok" ? "<" : ">=", {fold(op::status, {object}), make_number(400)});
}

}  // namespace specgate::inline assertions::reading::pytest
