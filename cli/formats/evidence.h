// What a report was made from, for the formats that show more than the report does.
#pragma once

#include <variant>
#include <vector>

namespace specgate::inline gate {
struct Audit;
struct Verdict;
}  // namespace specgate::inline gate

namespace specgate::inline runner {
struct Backlog;
struct RunRecord;
}  // namespace specgate::inline runner

namespace specgate::inline specs {
struct Remark;
struct SpecDiff;
}  // namespace specgate::inline specs

namespace specgate::inline cli::reports {

using Evidence = std::variant<std::monostate, const Verdict*, const RunRecord*, const SpecDiff*,
                              const Audit*, const Backlog*, const std::vector<Remark>*>;

}  // namespace specgate::inline cli::reports
