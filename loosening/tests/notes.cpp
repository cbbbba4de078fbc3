#include "loosening/tests/notes.h"

#include <fmt/format.h>

#include "assertions/model/implication.h"
#include "loosening/tests/edited_line.h"
#include "loosening/tests/weakening.h"

namespace specgate::inline loosening {

std::optional<std::string> note_on(const AssertionMatch& match) {
    const Assertion& before = *match.before;
    if (match.after == nullptr || match.is_remnant) {
        if (!match.test->calls_removed_code) {
            return std::nullopt;
        }
        return fmt::format("{}:{}: {} lost checks together with the code that they called",
                           match.test->line.file, match.test->line.number, match.test->name);
    }
    const Claim claim = restated(*match.after, before);
    if (before.claim.relation == Relation::completes || implies(claim, before.claim) ||
        outline_of(claim) == outline_of(before.claim)) {
        return std::nullopt;
    }
    const EditedLine edit = find_edited_line(before, *match.after);
    const bool is_computed = claim.expected && !value_of(claim.expected)->literal;
    if (reads_alike(edit.before, edit.after) ||
        (is_computed && reads_alike(before.line, match.after->line))) {
        return std::nullopt;
    }
    return fmt::format("{}:{}: an expected value changed: `{}` is now `{}`", edit.after.file,
                       edit.after.number, one_line(edit.before), one_line(edit.after));
}

}  // namespace specgate::inline loosening
