#include "mocks/answers/refusals.h"

#include "mocks/answers/error_bodies.h"
#include "mocks/requests/journal.h"
#include "mocks/requests/statuses.h"
#include "specs/documents/json_text.h"
#include "support/text.h"

namespace specgate::mocks {
namespace {

constexpr size_t max_header_size = 4000;
constexpr size_t max_header_text = 200;

std::optional<HttpResponse> write_documented(const Refusal& refusal, const Composer& composer,
                                             const ResponseChoice& choice) {
    if (refusal.operation == nullptr ||
        find_response(*refusal.operation, choice.status) == nullptr) {
        return std::nullopt;
    }
    try {
        Reply reply = composer.compose(*refusal.operation, choice);
        tell_the_cause(refusal.flaws[0].message, reply);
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

HttpResponse write_refusal(const Refusal& refusal, const Composer& composer,
                           ResponseChoice choice) {
    choice.status = refusal.status;
    std::optional<HttpResponse> documented = write_documented(refusal, composer, choice);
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
    return {std::string(mock_violations_header), "[" + join(entries, ",") + "]"};
}

}  // namespace specgate::mocks
