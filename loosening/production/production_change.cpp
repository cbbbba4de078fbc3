#include "loosening/production/production_change.h"

#include <cctype>

namespace specgate::inline loosening {
namespace {

bool is_outward(const CodeWord& word) {
    if (word.role == CodeWord::plain) {
        return std::isupper(static_cast<unsigned char>(word.text[0])) != 0;  // A type or constant.
    }
    return word.role != CodeWord::prose && word.role != CodeWord::number;
}

}  // namespace

ProductionDiff& ProductionChange::diff() {
    return diff_ ? *diff_ : diff_.emplace(change_);
}

Reason ProductionChange::find_lost_subject(const SourceLine& line) {
    return find_lost_subject(line, outward_names_in(line));
}

Reason ProductionChange::find_lost_subject(const SourceLine& line, const Names& names) {
    if (Reason reason = diff().find_deleted(line.file)) {
        return reason;
    }
    if (Reason reason = diff().find_gone(names, line.file)) {
        return reason;
    }
    return reverts_.find_revert_of(line, diff());
}

Names outward_names_in(std::span<const CodeLine> lines) {
    Names names;
    for (const CodeLine& line : lines) {
        for (const CodeWord& word : line.words) {
            if (is_outward(word)) {
                names.push_back(word.id);
            }
        }
    }
    return names;
}

Names outward_names_in(const SourceLine& line) {
    return outward_names_in(code_lines_of(line.file, line.text));
}

}  // namespace specgate::inline loosening
