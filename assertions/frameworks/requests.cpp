#include "assertions/frameworks/requests.h"

#include <string>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/responses.h"
#include "assertions/model/folding.h"
#include "assertions/model/requests.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr std::string_view passing_steps =
    "send execute call build exchange retrieve torequest finish get join result andreturn "
    "response extract getresponse returnresult block buffer json";
constexpr std::string_view building_steps =
    "send set query type accept auth attach field redirects header headers body json form "
    "bodyvalue contenttype content param queryparam setbody setheader addheader insertheader "
    "appendheader setjson sendjson sendbody setpayload bearerauth basicauth cookie with "
    "withcontext timeout execute get";
constexpr std::string_view senders =
    "do test send sendasync perform execute exchange newcall callservice oneshot servehttp "
    "roundtrip sendrequest urlopen open";

bool is_method_text(const Term& term) {
    return is_string(term) && is_method(lowercase(term->text));
}

// `get`, `GetAsync` and `preparePost` all name their method.
std::string method_named_by(const Call& call) {
    const Terms places = {call.argument(0), call.argument(1), option_of(call, "method")};
    if (const Term method = find_term(places, is_method_text)) {
        return method->text;
    }
    for (const std::string& word : split_words(call.name())) {
        if (is_method(word)) {
            return word;
        }
    }
    if (is_listed(call.verb, "uri url") && is_method(owner_of(call))) {
        return owner_of(call);
    }
    return is_listed(call.verb, "fetch goto visit") ? "GET" : "";
}

bool is_client(const Term& receiver) {
    return has_word(facet_of(receiver),
                    "request supertest client http agent api axios cpr when requests httpx");
}

Term url_in(const Call& call, const std::string& method) {
    const Terms places = {call.argument(0), call.argument(1), call.argument(2),
                          option_of(call, "url uri path")};
    if (Term url = find_term(places, is_url)) {
        return url;
    }
    const Term first = call.argument(is_method_text(call.argument(0)) ? 1 : 0, "url");
    const bool names_method = is_method(call.verb) || is_listed(call.verb, "fetch request");
    const bool may_be_url = first && !first->literal && !is_function(first);
    const Term sender = call.receiver() ? call.receiver() : call.callee;
    return !method.empty() && names_method && may_be_url && is_client(sender) ? first : nullptr;
}

// `app.get('/', handler)` serves requests.
bool defines_route(const Call& call) {
    return first_function_in(call) &&
           has_word(facet_of(call.receiver()), "app router server route mux group r");
}

Term amend(const Term& request, std::string_view method, const Call& step, Recorder& recorder) {
    Terms inputs(request->operands.begin() + 1, request->operands.end());
    Call own{make_name(step.name()), step.positional, step.keywords};
    std::erase_if(own.positional, is_request);
    inputs.push_back(own.as_term());
    if (step.receiver() && !is_request(step.receiver())) {
        inputs.push_back(step.receiver());
    }
    return recorder.amend(request, make_request(method, request->operands[0], inputs));
}

Term continue_request(const Call& call, Host& host) {
    const Term request = call.receiver();
    const size_t count = call.positional.size();
    if (request->text.empty() && is_method(call.verb)) {
        return amend(request, call.verb, call, host.recorder());
    }
    if (count == 1 && is_listed(call.verb, "get header getheader") &&
        is_string(call.positional[0])) {
        return header_of(request, call.positional[0]);
    }
    if (count == 0) {
        return call.verb != "json" && is_listed(call.verb, passing_steps) ? request : nullptr;
    }
    const bool builds = is_listed(call.verb, building_steps) && !first_function_in(call);
    return builds ? amend(request, request->text, call, host.recorder()) : nullptr;
}

}  // namespace

Term request_made_by(const Call& call, const Language& language) {
    const std::string method = method_named_by(call);
    const bool sends = !method.empty() || has_word(call.name(), language.request_words);
    const Term url = sends && !defines_route(call) ? url_in(call, method) : nullptr;
    if (!url) {
        return nullptr;
    }
    Terms inputs = call.arguments();
    std::erase_if(inputs,
                  [&](const Term& input) { return same(input, url) || is_method_text(input); });
    if (call.receiver()) {
        inputs.push_back(call.receiver());
    }
    return make_request(method, url, inputs);
}

Term read_request(const Call& call, Host& host) {
    if (is_request(call.receiver()) && !is_url(call.argument(0))) {
        return continue_request(call, host);
    }
    if (const Term sent = find_term(call.positional, is_request);
        sent && is_listed(call.verb, senders)) {
        return amend(sent, sent->text, call, host.recorder());
    }
    const Term request = request_made_by(call, host.language());
    return request ? host.recorder().call(request) : nullptr;
}

bool is_method(std::string_view word) {
    return is_listed(word, "get post put patch delete head options");
}

bool is_url(const Term& term) {
    const Terms pieces = is_operation(term, op::concat) ? term->operands : Terms{term};
    const Term first = find_term(pieces, [](const Term& one) { return is_string(value_of(one)); });
    const std::string text = first ? value_of(first)->text : "";
    return text.starts_with('/') || text.starts_with("http://") || text.starts_with("https://");
}

}  // namespace specgate::inline assertions::reading
