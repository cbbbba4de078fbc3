#include "mocks/answers/refusals.h"

#include "mocks/answers/statuses.h"
#include "mocks/journal.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::mocks {
namespace {

constexpr size_t max_header_size = 4000;
constexpr size_t max_header_text = 200;

// What a property of a made-up error body should say, best first.
std::vector<Json> truths_for(const std::string& name, const Refusal& refusal) {
    const std::string title = title_of(refusal.status);
    const std::string code = replace_all(lowercase(title), " ", "_");
    const std::vector<std::string> words = split_words(name);
    const std::string word = words.empty() ? "" : words.back();
    if (word == "status" || word == "code") {
        return {refusal.status, code, uppercase(code), std::to_string(refusal.status)};
    }
    if (word == "title" || word == "error") {
        return {title, code, uppercase(code)};
    }
    if (word == "message" || word == "msg" || word == "detail" || word == "description") {
        return {refusal.flaws[0].message};
    }
    return {};
}

void tell_the_cause(const Refusal& refusal, const std::string& pointer, Reply& reply) {
    const Json object = *find_at(reply.value, pointer);
    for (const auto& member : object.items()) {
        const std::string place = pointer + "/" + escape_pointer_token(member.key());
        if (member.value().is_object()) {
            tell_the_cause(refusal, place, reply);
            continue;
        }
        for (const Json& truth : truths_for(member.key(), refusal)) {
            if (offer_value(reply, place, truth)) {
                break;
            }
        }
    }
}

std::optional<HttpResponse> write_documented(const Refusal& refusal, const Composer& composer,
                                             const Wish& wish) {
    if (refusal.operation == nullptr || find_response(*refusal.operation, wish.status) == nullptr) {
        return std::nullopt;
    }
    try {
        Reply reply = composer.compose(*refusal.operation, wish);
        if (reply.provenance == Provenance::generated && reply.value.is_object()) {
            tell_the_cause(refusal, "", reply);
        }
        for (const Header& header : refusal.headers) {
            offer_header(reply, header);
        }
        return write_reply(reply);
    } catch (const Refusal&) {
        return std::nullopt;  // Its schema allows nothing.
    }
}

HttpResponse write_problem(const Refusal& refusal) {
    const Json problem{{"type", "about:blank"},
                       {"title", title_of(refusal.status)},
                       {"status", refusal.status},
                       {"detail", refusal.flaws[0].message},
                       {"violations", flaws_to_json(refusal.flaws)}};
    HttpResponse response{refusal.status, refusal.headers, compact_json(problem)};
    response.headers.push_back({"Content-Type", "application/problem+json"});
    return response;
}

}  // namespace

HttpResponse write_refusal(const Refusal& refusal, const Composer& composer, Wish wish) {
    wish.status = refusal.status;
    std::optional<HttpResponse> documented = write_documented(refusal, composer, wish);
    HttpResponse response = documented ? std::move(*documented) : write_problem(refusal);
    response.headers.push_back(violations_header(refusal.flaws));
    return response;
}

Header violations_header(std::vector<Flaw> flaws) {
    std::vector<std::string> entries;
    size_t size = 0;
    for (Flaw& flaw : flaws) {
        flaw.place = abbreviate(flaw.place, max_header_text);
        flaw.message = abbreviate(flaw.message, max_header_text);
        const std::string entry = flaws_to_json({flaw})[0].dump(-1, ' ', /*ensure_ascii=*/true,
                                                                Json::error_handler_t::replace);
        size += entry.size();
        if (size > max_header_size && !entries.empty()) {
            break;
        }
        entries.push_back(entry);
    }
    return {"Specgate-Violations", "[" + join(entries, ",") + "]"};
}

}  // namespace specgate::mocks
