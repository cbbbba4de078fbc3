// Cover for an assertion on a status, by the responses that the operation documents.
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "assertions/model/accepted_numbers.h"
#include "loosening/cover/elements.h"
#include "loosening/tests/weakening.h"

namespace specgate::inline loosening {
namespace {

// A default response describes every status, so it documents none of them in particular.
const Response* find_documented(const Operation& operation, int status) {
    const Response* response = find_response(operation, status);
    return response != nullptr && response->status != "default" ? response : nullptr;
}

Cover cover_new_statuses(const std::vector<int>& statuses, const Operation& base,
                         const Operation& head) {
    const std::string name = name_of(head);
    std::set<std::string> keys;
    for (const int status : statuses) {
        const Response* response = find_documented(head, status);
        if (response == nullptr) {
            return {false, fmt::format("{} does not document status {}", name, status),
                    head.position,
                    statuses.size() == 1 ? fmt::format("documenting status {}", status)
                                         : "documenting each status that the test now accepts"};
        }
        if (find_documented(base, status) != nullptr) {
            return {false, fmt::format("{} documented status {} before this change", name, status),
                    response->position};
        }
        keys.insert(response->status);
    }
    return {true, fmt::format("{} now documents status {}", name, fmt::join(keys, ", ")),
            find_documented(head, statuses[0])->position};
}

}  // namespace

bool is_edited_number(const AssertionMatch& match, Kind kind) {
    const bool is_edit = kind == Kind::threshold_widened || kind == Kind::constant_changed ||
                         kind == Kind::matcher_loosened || kind == Kind::status_changed;
    return is_edit && match.after != nullptr && !match.is_remnant &&
           is_numeric(match.after->claim) &&
           distortion_between(match.before->claim.subject, match.after->claim.subject) ==
               Distortion::none;
}

Cover cover_status(const CoverQuestion& question) {
    const auto& [match, kind, base, head] = question;

    std::vector<int> statuses;
    if (is_edited_number(match, kind)) {
        statuses = newly_accepted_statuses(match.before->claim, match.after->claim);
    }
    Cover cover = statuses.empty() ? Cover() : cover_new_statuses(statuses, base, head);
    const std::optional<int> expected = expected_status_of(match);
    const bool is_replaced = statuses.size() == 1 && expected &&
                             !accepts(match.after->claim, *expected) &&
                             find_documented(head, statuses[0]) != nullptr;
    // A check for a success may not just be dropped: the test should expect the new success.
    const bool is_left_out = is_dropped(match) && expected >= 300;
    if (cover.covered || !(is_replaced || is_left_out) ||
        find_documented(base, *expected) == nullptr) {
        return cover;
    }
    if (const Response* kept = find_documented(head, *expected)) {
        const Cover refusal{false,
                            fmt::format("{} still documents status {}", name_of(head), *expected),
                            kept->position, fmt::format("removing status {}", *expected)};
        return is_replaced ? cover : refusal;
    }
    return {true, fmt::format("{} no longer documents status {}", name_of(head), *expected),
            head.position};
}

}  // namespace specgate::inline loosening
