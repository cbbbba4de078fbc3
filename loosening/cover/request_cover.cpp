#include <algorithm>

#include <fmt/core.h>

#include "assertions/model/accepted_numbers.h"
#include "assertions/model/subjects.h"
#include "loosening/cover/elements.h"
#include "loosening/cover/exchange.h"
#include "loosening/cover/sent_inputs.h"
#include "specs/model/api.h"

namespace specgate::inline loosening {
namespace {

// Whether the assertion is gone, or accepts in addition only documented statuses of this class.
bool now_expects(int status_class, const AssertionMatch& match, Kind kind, const Operation& head) {
    if (!is_about_status(*match.before) || !is_edited_number(match, kind)) {
        return is_dropped(match);
    }
    return std::ranges::all_of(
        newly_accepted_statuses(match.before->claim, match.after->claim), [&](int status) {
            return status / 100 == status_class && find_response(head, status) != nullptr;
        });
}

Cover cover_by_acceptance(const Term& request, const Operation& base, const Operation& head) {
    const std::optional<RequestFlaw> old_flaw = find_flaw(request, base);
    if (!old_flaw) {
        return {};
    }
    if (const std::optional<RequestFlaw> flaw = find_flaw(request, head)) {
        return {false,
                fmt::format("{} still refuses this request: {}", name_of(head), flaw->wording),
                flaw->position, "allowing this request"};
    }
    return {true,
            fmt::format("{} now accepts this request, which it refused: {}", name_of(head),
                        old_flaw->wording),
            head.position};
}

}  // namespace

Cover cover_request(const AssertionMatch& match, Kind kind, const Term& request,
                    const Operation& base, const Operation& head) {
    const int status = expected_status_of(match).value_or(0);
    if ((status == 400 || status == 422) && now_expects(2, match, kind, head)) {
        return cover_by_acceptance(request, base, head);
    }
    if (status == 401 && needs_credentials(base) && now_expects(2, match, kind, head)) {
        return needs_credentials(head)
                   ? Cover{false, name_of(head) + " still needs credentials", head.position,
                           "removing its security"}
                   : Cover{true, name_of(head) + " no longer needs credentials", head.position};
    }
    // A test that is merely dropped could have sent what the spec now asks for.
    const bool is_refused = !is_dropped(match) || kind == Kind::table_row_removed;
    if (status / 100 == 2 && is_refused && now_expects(4, match, kind, head) &&
        !find_flaw(request, base)) {
        if (const std::optional<RequestFlaw> flaw = find_flaw(request, head)) {
            return {true,
                    fmt::format("{} now refuses this request: {}", name_of(head), flaw->wording),
                    flaw->position};
        }
    }
    return {};
}

}  // namespace specgate::inline loosening
