#include "assertions/python/http.h"

#include <map>

#include "assertions/frameworks/http_words.h"
#include "assertions/frameworks/statuses.h"
#include "assertions/model/folding.h"
#include "assertions/model/requests.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions::reading::python {
namespace {

const std::map<std::string_view, std::pair<int, int>> status_ranges = {
    {"ok", {100, 400}},
    {"is_success", {200, 300}},
    {"is_client_error", {400, 500}},
    {"is_server_error", {500, 600}},
    {"is_error", {400, 600}},
};

bool is_client(const Call& call) {
    const std::string owner =
        call.receiver() ? facet_of(call.receiver()) : std::string(call.full_name());
    return has_word(owner, {"requests", "httpx", "client", "http"});
}

// `get`, `api_get` and `post_json` all name their method.
std::string method_named_by(const Call& call) {
    for (const Term& argument : {call.argument(0), call.argument(1), call.keyword("method")}) {
        if (has_form(argument, Form::text) && is_method(lowercase(argument->text))) {
            return argument->text;
        }
    }
    for (const std::string& word : words_of(call.name())) {
        if (is_method(word)) {
            return word;
        }
    }
    return "";
}

Term url_in(const Call& call) {
    for (const Term& argument : {call.argument(0), call.argument(1), call.argument(2),
                                 call.keyword("url"), call.keyword("path")}) {
        if (argument && is_url(argument)) {
            return argument;
        }
    }
    if (!is_client(call)) {
        return nullptr;
    }
    if (is_method(call.name())) {
        return call.argument(0, "url");
    }
    return call.name() == "request" ? call.argument(1, "url") : nullptr;
}

Term assemble(const Call& call, const std::string& method, const Term& url) {
    Terms inputs;
    for (const Term& argument : call.arguments()) {
        const Term& value = value_passed_as(argument);
        if (!same(value, url) && !same(value, make_text(method))) {
            inputs.push_back(argument);
        }
    }
    if (call.receiver()) {
        inputs.push_back(call.receiver());
    }
    return make_request(method, url, inputs);
}

Term request_opened_by(const Call& call) {
    const Call inner = call_in(call.argument(0, "url"));
    const Call& described = inner.name() == "Request" ? inner : call;
    const Term url = described.argument(0, "url");
    const Term data = described.argument(1, "data");
    const Term method = described.keyword("method");
    if (method && !has_form(method, Form::null)) {
        return assemble(described, has_form(method, Form::text) ? method->text : "", url);
    }
    return assemble(described, data && !has_form(data, Form::null) ? "POST" : "GET", url);
}

}  // namespace

Term request_made_by(const Call& call) {
    const std::string name = call.name();
    const Call inner = call_in(call.argument(0, "url"));
    const bool opens_request = inner.name() == "Request" && inner.argument(0, "url");
    const std::string method = method_named_by(call);
    if ((name == "urlopen" || name == "open") && opens_request) {
        return request_opened_by(call);
    }
    if (name == "urlopen" && method.empty() && inner.callee && inner.name() != "Request") {
        return request_opened_by(call);
    }
    const bool sends = !method.empty() ||
                       has_word(name, {"request", "fetch", "call", "timed", "measure", "latency"});
    const Term url = sends && name != "Request" ? url_in(call) : nullptr;
    return url ? assemble(call, method, url) : nullptr;
}

Term response_attribute(const Term& response, std::string_view name) {
    // The error that urllib raises for a response is that response.
    if (is_operation(response, "error") && name == "code" && is_request(response->operands[0])) {
        return fold(op::status, response->operands);
    }
    const bool is_response = is_request(response);
    if (name == "status_code" || name == "status" ||
        (is_response && is_one_of(name, {"code", "status_int"}))) {
        return fold(op::status, {response});
    }
    if (!is_response) {
        return nullptr;
    }
    if (const auto range = status_ranges.find(name); range != status_ranges.end()) {
        const auto [first, end] = range->second;
        const Term status = fold(op::status, {response});
        const Term below = fold("<", {status, make_number(end)});
        return name == "ok" ? below
                            : fold("and", {fold(">=", {status, make_number(first)}), below});
    }
    return name == "elapsed" ? fold(op::duration, {response}) : nullptr;
}

Term status_named(std::string_view full_name) {
    const size_t dot = full_name.rfind('.');
    const std::string_view name = full_name.substr(dot + 1);
    const std::string_view owner = dot == std::string_view::npos ? "" : full_name.substr(0, dot);
    const bool is_catalogue = has_word(owner, {"http", "httplib", "codes"});
    return status_constant(is_catalogue ? "HTTPStatus" : owner, name);
}

}  // namespace specgate::inline assertions::reading::python
