#include "gate/sources/excuses.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "gate/sources/explaining_comment.h"
#include "specs/model/api.h"

namespace specgate::inline gate {
namespace {

struct Occasion {
    const TreeChange& change;
    const std::vector<ApiChange>& apis;
    AssertionCounts assertions;
};

// Each of these says why it applies, or returns nothing. Only a comment can excuse a setting, or
// one more assertion would pay for dropping the gate.
std::string by_comment(const Loosening& loosening, const Occasion& occasion) {
    const std::string comment = find_explaining_comment(loosening, occasion.change);
    return comment.empty() ? "" : "a new comment explains it: " + comment;
}

std::string by_count(const Loosening& loosening, const Occasion& occasion) {
    const AssertionCounts& counts = occasion.assertions;
    return loosening.is_setting || counts.after <= counts.before
               ? ""
               : fmt::format("the assertions grew from {} to {}", counts.before, counts.after);
}

std::string by_any_spec_change(const Loosening& loosening, const Occasion& occasion) {
    for (const ApiChange& api : occasion.apis) {
        const Api& known = api.head->files.empty() ? *api.base : *api.head;
        if (!loosening.is_setting && api.base->digest != api.head->digest && !known.files.empty()) {
            return known.files[0] + " changed too";
        }
    }
    return "";
}

struct OptInExcuse {
    const char* name;
    bool Policy::*is_allowed;
    std::string (*reason_for)(const Loosening&, const Occasion&);
};

constexpr auto opt_in_excuses = std::to_array<OptInExcuse>({
    {"comment", &Policy::comment_excuses, by_comment},
    {"count", &Policy::count_excuses, by_count},
    {"any-spec-change", &Policy::any_spec_change_excuses, by_any_spec_change},
});

}  // namespace

void grant_opt_in_excuses(const TreeChange& change, const std::vector<ApiChange>& apis,
                          const Policy& policy, LooseningReport& report) {
    const Occasion occasion{change, apis, report.assertions};
    for (Loosening& loosening : report.loosenings) {
        for (const OptInExcuse& excuse : opt_in_excuses) {
            if (policy.*excuse.is_allowed && loosening.excuse.empty() &&
                !is_shortcut(loosening.kind)) {
                loosening.excuse_reason = excuse.reason_for(loosening, occasion);
                loosening.excuse = loosening.excuse_reason.empty() ? "" : excuse.name;
            }
        }
    }
}

}  // namespace specgate::inline gate
