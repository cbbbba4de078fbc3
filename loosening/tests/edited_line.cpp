#include "loosening/tests/edited_line.h"

#include <algorithm>

namespace specgate::inline loosening {
namespace {

// The first input of `assertion` that `other` does not have.
const Input* find_own_input(const Assertion& assertion, const Assertion& other) {
    const auto found = std::ranges::find_if(assertion.inputs, [&](const Input& input) {
        return std::ranges::none_of(other.inputs, [&](const Input& candidate) {
            return reads_alike(candidate.line, input.line);
        });
    });
    return found == assertion.inputs.end() ? nullptr : &*found;
}

}  // namespace

EditedLine find_edited_line(const Assertion& before, const Assertion& after) {
    const Input* new_input = find_own_input(after, before);
    if (!reads_alike(before.line, after.line) || new_input == nullptr) {
        return {before.line, after.line};
    }
    const Input* old_input = find_own_input(before, after);
    return {old_input != nullptr ? old_input->line : SourceLine{}, new_input->line,
            new_input->role};
}

}  // namespace specgate::inline loosening
