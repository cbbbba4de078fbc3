#include "gate/loosening/judging/notes.h"

#include <set>

#include <fmt/format.h>

#include "gate/loosening/judging/edited_line.h"
#include "gate/loosening/judging/weakening.h"
#include "gate/loosening/languages.h"
#include "gate/loosening/model/implication.h"
#include "support/text.h"

namespace specgate {

std::optional<std::string> note_on(const Fate& fate) {
    const Assertion& before = *fate.before;
    if (fate.after == nullptr || fate.is_remnant) {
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

std::optional<std::string> note_on_unchecked(const TreeChange& change,
                                             const TestFiles& test_files) {
    std::set<std::string> unchecked;
    for (const Language& language : languages()) {
        for (const std::string& path : change.changed) {
            if (language.read == nullptr && is_test_file(language, test_files, path)) {
                unchecked.insert(path);
            }
        }
    }
    if (unchecked.empty()) {
        return std::nullopt;
    }
    return fmt::format("not checked for loosenings, as specgate does not read their language: {}",
                       abbreviate(join({unchecked.begin(), unchecked.end()}, ", "), 500));
}

}  // namespace specgate
