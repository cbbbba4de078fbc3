#include "assertions/frameworks/statuses.h"

#include <algorithm>
#include <map>
#include <string>

#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "assertions/syntax/call.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

// IANA's name comes first, then older ones and those of libraries.
const std::map<int, std::string_view> status_names = {
    {100, "continue"},
    {101, "switchingprotocols switchprotocol"},
    {102, "processing"},
    {103, "earlyhints checkpoint"},
    {200, "ok okay"},
    {201, "created"},
    {202, "accepted"},
    {203, "nonauthoritativeinformation nonauthoritativeinfo notauthoritative"},
    {204, "nocontent"},
    {205, "resetcontent reset"},
    {206, "partialcontent partial"},
    {207, "multistatus"},
    {208, "alreadyreported"},
    {226, "imused"},
    {300, "multiplechoices multchoice ambiguous"},
    {301, "movedpermanently movedperm moved"},
    {302, "found movedtemporarily movedtemp redirect"},
    {303, "seeother redirectmethod"},
    {304, "notmodified"},
    {305, "useproxy"},
    {306, "unused switchproxy"},
    {307, "temporaryredirect redirectkeepverb"},
    {308, "permanentredirect permanentlyredirect"},
    {400, "badrequest"},
    {401, "unauthorized"},
    {402, "paymentrequired"},
    {403, "forbidden"},
    {404, "notfound"},
    {405, "methodnotallowed badmethod"},
    {406, "notacceptable"},
    {407, "proxyauthenticationrequired proxyauthrequired proxyauth"},
    {408, "requesttimeout clienttimeout"},
    {409, "conflict"},
    {410, "gone"},
    {411, "lengthrequired"},
    {412, "preconditionfailed preconfailed"},
    {413, "contenttoolarge payloadtoolarge requestentitytoolarge entitytoolarge requesttoolong"},
    {414, "uritoolong requesturitoolong requesturitoolarge reqtoolong"},
    {415, "unsupportedmediatype unsupportedtype"},
    {416, "rangenotsatisfiable requestedrangenotsatisfiable"},
    {417, "expectationfailed"},
    {418, "imateapot iamateapot teapot"},
    {421, "misdirectedrequest"},
    {422, "unprocessablecontent unprocessableentity unprocessable"},
    {423, "locked"},
    {424, "faileddependency"},
    {425, "tooearly"},
    {426, "upgraderequired"},
    {428, "preconditionrequired"},
    {429, "toomanyrequests"},
    {431, "requestheaderfieldstoolarge requestheaderfieldtoolarge"},
    {451, "unavailableforlegalreasons"},
    {500, "internalservererror internalerror servererror"},
    {501, "notimplemented"},
    {502, "badgateway"},
    {503, "serviceunavailable unavailable"},
    {504, "gatewaytimeout"},
    {505, "httpversionnotsupported versionnotsupported"},
    {506, "variantalsonegotiates"},
    {507, "insufficientstorage"},
    {508, "loopdetected"},
    {509, "bandwidthlimitexceeded"},
    {510, "notextended"},
    {511, "networkauthenticationrequired"},
};

const std::map<int, std::string_view> status_classes = {
    {100, "informational isinformational is1xxinformational 1xxinformational"},
    {200,
     "ok success successful issuccess issuccessful issuccessstatuscode is2xxsuccessful "
     "2xxsuccessful"},
    {300, "redirect redirection isredirection is3xxredirection 3xxredirection"},
    {400, "clienterror isclienterror is4xxclienterror 4xxclienterror"},
    {500, "error servererror isservererror is5xxservererror 5xxservererror"},
};

// Types that hold nothing but statuses.
constexpr std::string_view catalogues =
    "httpstatus httpstatuses httpstatuscode httpstatuscodes httpresponsestatus statuscode "
    "statuscodes statuscodeinterface";

Term number_of_status(std::string_view plain) {
    const auto found = std::ranges::find_if(
        status_names, [&](const auto& row) { return is_listed(plain, row.second); });
    return found == status_names.end() ? nullptr : make_number(found->first);
}

std::string_view without_status_prefix(std::string_view name) {
    for (const std::string_view prefix :
         {"HTTP_STATUS_", "HTTP_", "STATUS_", "SC_", "Status", "k"}) {
        if (name.starts_with(prefix)) {
            return name.substr(prefix.size());
        }
    }
    return name;
}

// Also for the names that hold their number: `Status404NotFound`, `NOT_FOUND_404`, `HTTP_404`.
Term number_of_constant(std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    const std::string plain = plain_name(without_status_prefix(name));
    if (std::min(plain.find_first_not_of(digits), plain.size()) == 3) {
        return make_number(std::stoi(plain));
    }
    const size_t letters = plain.find_last_not_of(digits) + 1;
    return number_of_status(letters + 3 == plain.size() ? plain.substr(0, letters) : plain);
}

// `Status.NOT_FOUND` and Beast's `status::not_found`, but not a field such as `row.found`.
bool looks_like_constant(const Term& term) {
    if ((!is_member(term) && !is_name(term)) || find_part(term, is_request)) {
        return false;
    }
    const bool is_in_enumeration = is_member(term) && is_listed(term->operands[0]->text, "status");
    return is_in_enumeration || term->text != lowercase(term->text);
}

}  // namespace

Term status_called(std::string_view name) {
    // As constants these are 302 and 500, but a matcher means the whole class.
    const std::string plain = plain_name(name);
    return is_listed(plain, "redirect servererror") ? nullptr : number_of_status(plain);
}

Term status_constant(std::string_view owner, std::string_view name) {
    const std::string plain_owner = plain_name(owner);
    const bool is_web_package =
        contains(plain_owner, "http") || is_listed(plain_owner, "fiber iris consts");
    const bool is_status = is_listed(plain_owner, catalogues) || name.starts_with("HTTP_") ||
                           name.starts_with("SC_") ||
                           (is_web_package && name.starts_with("Status"));
    return is_status ? number_of_constant(name) : nullptr;
}

Term status_meant_by(const Term& expected) {
    if (is_operation(expected, op::status)) {
        return status_meant_by(expected->operands[0]);
    }
    if (is_call(expected)) {
        const Call call = call_in(expected);
        return call.receiver() && call.positional.empty() ? status_meant_by(call.callee) : nullptr;
    }
    if (is_member(expected) && gives_status_number(plain_name(expected->text))) {
        return status_meant_by(expected->operands[0]);
    }
    const std::string_view name = expected->text;
    return looks_like_constant(expected) ? number_of_constant(name.substr(name.rfind('.') + 1))
                                         : nullptr;
}

bool gives_status_number(std::string_view name) {
    return is_listed(name, "value code statuscode asu16");
}

Term status_class_called(std::string_view name, const Term& status) {
    const std::string plain = plain_name(name);
    for (const auto& [first, names] : status_classes) {
        if (is_listed(plain, names)) {
            return fold("and", {fold(">=", {status, make_number(first)}),
                                fold("<", {status, make_number(first + 100)})});
        }
    }
    return nullptr;
}

}  // namespace specgate::inline assertions::reading
