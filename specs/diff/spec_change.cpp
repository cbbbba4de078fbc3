#include "specs/diff/spec_change.h"

namespace specgate::inline specs {

const Position& position_of(const SpecChange& change) {
    const bool is_gone = change.rule.ends_with("-removed") && !change.old_position.file.empty();
    return is_gone || change.new_position.file.empty() ? change.old_position : change.new_position;
}

SpecChange operation_removed(const std::string& operation, const Position& position) {
    return {.rule = "operation-removed",
            .operation = operation,
            .message = "is removed",
            .old_position = position,
            .breaking = true,
            .loosens_tests = true};
}

}  // namespace specgate::inline specs
