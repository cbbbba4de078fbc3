#include "mocks/answers/error_bodies.h"

#include "mocks/requests/statuses.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::mocks {
namespace {

// What a property of a made-up error body should say, best first.
std::vector<Json> truths_for(const std::string& name, int status, const std::string& cause) {
    const std::string title = title_of(status);
    const std::string code = replace_all(lowercase(title), " ", "_");
    const std::vector<std::string> words = split_words(name);
    const std::string word = words.empty() ? "" : words.back();
    if (word == "status" || word == "code") {
        return {status, code, uppercase(code), std::to_string(status)};
    }
    if (word == "title" || word == "error") {
        return {title, code, uppercase(code)};
    }
    if (word == "message" || word == "msg" || word == "detail" || word == "description") {
        return {cause};
    }
    return {};
}

void tell_in(const std::string& pointer, const std::string& cause, Reply& reply) {
    const Json object = *find_at(reply.value, pointer);
    for (const auto& member : object.items()) {
        const std::string place = pointer + "/" + escape_pointer_token(member.key());
        if (member.value().is_object()) {
            tell_in(place, cause, reply);
            continue;
        }
        for (const Json& truth : truths_for(member.key(), reply.status, cause)) {
            if (offer_value(reply, place, truth)) {
                break;
            }
        }
    }
}

}  // namespace

void tell_the_cause(const std::string& cause, Reply& reply) {
    if (reply.provenance == Provenance::generated && reply.value.is_object()) {
        tell_in("", cause, reply);
    }
}

}  // namespace specgate::mocks
