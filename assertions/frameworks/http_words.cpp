#include "assertions/frameworks/http_words.h"

#include <map>
#include <string>

#include "assertions/model/folding.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

const std::map<std::string, int> statuses = {
    {"continue", 100},
    {"switchingprotocols", 101},
    {"ok", 200},
    {"created", 201},
    {"accepted", 202},
    {"nocontent", 204},
    {"partialcontent", 206},
    {"movedpermanently", 301},
    {"found", 302},
    {"seeother", 303},
    {"notmodified", 304},
    {"temporaryredirect", 307},
    {"permanentredirect", 308},
    {"badrequest", 400},
    {"unauthorized", 401},
    {"paymentrequired", 402},
    {"forbidden", 403},
    {"notfound", 404},
    {"methodnotallowed", 405},
    {"notacceptable", 406},
    {"requesttimeout", 408},
    {"conflict", 409},
    {"gone", 410},
    {"preconditionfailed", 412},
    {"requestentitytoolarge", 413},
    {"payloadtoolarge", 413},
    {"unsupportedmediatype", 415},
    {"unprocessableentity", 422},
    {"unprocessablecontent", 422},
    {"toomanyrequests", 429},
    {"internalservererror", 500},
    {"notimplemented", 501},
    {"badgateway", 502},
    {"serviceunavailable", 503},
    {"gatewaytimeout", 504},
};

const std::map<int, std::string_view> status_classes = {
    {200,
     "ok success successful issuccess issuccessful issuccessstatuscode is2xxsuccessful "
     "2xxsuccessful"},
    {300, "redirect redirection isredirection is3xxredirection 3xxredirection"},
    {400, "clienterror isclienterror is4xxclienterror 4xxclienterror"},
    {500, "error servererror isservererror is5xxservererror 5xxservererror"},
};

}  // namespace

bool is_method(std::string_view word) {
    return is_listed(word, "get post put patch delete head options");
}

bool is_url(const Term& term) {
    const Terms pieces = is_operation(term, op::concat) ? term->operands : Terms{term};
    for (const Term& piece : pieces) {
        if (has_form(value_of(piece), Form::text)) {
            const std::string& text = value_of(piece)->text;
            return text.starts_with('/') || text.starts_with("http://") ||
                   text.starts_with("https://");
        }
    }
    return false;
}

Term status_called(std::string_view name) {
    const auto found = statuses.find(plain_name(name));
    return found == statuses.end() ? nullptr : make_number(found->second);
}

Term status_class_called(std::string_view name, const Term& status) {
    for (const auto& [first, names] : status_classes) {
        if (is_listed(plain_name(name), names)) {
            return fold("and", {fold(">=", {status, make_number(first)}),
                                fold("<", {status, make_number(first + 100)})});
        }
    }
    return nullptr;
}

}  // namespace specgate::inline assertions::reading
