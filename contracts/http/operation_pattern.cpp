#include "contracts/http/operation_pattern.h"

#include "support/text.h"

namespace specgate::inline contracts {

bool matches_operation(const std::string& pattern, const Operation& operation) {
    // The line breaks anchor both ends.
    const std::string name = "\n" + shape_of(name_of(operation)) + "\n";
    return pattern == operation.id || holds_pattern(name, "\n" + shape_of(pattern) + "\n");
}

}  // namespace specgate::inline contracts
