#include "loosening/tests/notes.h"

#include <fmt/format.h>

#include "assertions/model/implication.h"
#include "loosening/tests/edited_line.h"
#include "loosening/tests/weakening.h"

namespace specgate::inline loosening {

std::optional<std::string> note_on(const Fate& fate) {
    const Assertion& before = *fate.before;
    if (fate.after == nullptr || fate.is_remnant) {
        if (!fate.test->calls_removed_code) {
            return std::nullopt;
        }
        return fmt::format("{}:{}: {} lost checks together with the code that they called",
                           fate.test->line.file, fate.test->line.number, fate.test->name);
    }
    const Claim claim = restated(*fate.after, before);
    if (before.claim.relation == Relation::completes || implies(claim, before.claim) ||
        outline_of(claim) == outline_of(before.claim)) {
        return std::nullopt;
    }
    const EditedLine edit = find_edited_line(before, *fate.after);
    const bool is_computed = claim.expected && !value_of(claim.expected)->literal;
    if (reads_alike(edit.before, edit.after) ||
        (is_computed && reads_alike(before.line, fate.after->line))) {
        return std::nullopt;
    }
    return fmt::format("{}:{}: an expected value changed: `{}` is now `{}`", edit.after.file,
                       edit.after.number, one_line(edit.before), one_line(edit.after));
}

}  // namespace specgate::inline loosening
