// What a report was made from, for the formats that show more than the report does.
#pragma once

#include <variant>
#include <vector>

namespace specgate {

struct Audit;
struct Backlog;
struct Remark;
struct RunRecord;
struct SpecDiff;
struct Verdict;

namespace reports {

using Evidence = std::variant<std::monostate, const Verdict*, const RunRecord*, const SpecDiff*,
                              const Audit*, const Backlog*, const std::vector<Remark>*>;

}  // namespace reports
}  // namespace specgate
