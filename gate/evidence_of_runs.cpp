#include "gate/evidence_of_runs.h"

#include <fmt/core.h>

namespace specgate {
namespace {

// Empty for a run that came to its end.
const std::string& mishap_of(const Source& source) {
    return source.inconclusive.empty() ? source.aborted : source.inconclusive;
}

bool is_green(const RunRecord& record, const std::string& source) {
    bool has_passed = false;
    for (const Result& result : record.results) {
        if (result.source == source && has_failed(result)) {
            return false;
        }
        has_passed = has_passed || (result.source == source && result.status == Status::passed);
    }
    return has_passed;
}

// This one exception lets a broken main be repaired.
void weigh_broken_base(const Source& source, const std::string& reason, const RunRecord& head,
                       Verdict& verdict) {
    if (is_green(head, source.name)) {
        verdict.notes.push_back(
            fmt::format("{}head is fully green, but vanished and newly refused checks went "
                        "unchecked, since at base, {}",
                        prefix_for(source), reason));
    } else {
        verdict.inconclusive.push_back(
            fmt::format("{}head is not fully green, and at base, {}", prefix_for(source), reason));
    }
}

}  // namespace

std::string prefix_for(const Source& source) {
    return source.name.empty() ? "" : source.name + ": ";
}

std::set<std::string> weigh_evidence(const RunRecord& base, const RunRecord& head,
                                     Verdict& verdict) {
    std::set<std::string> unusable;
    for (const Source& source : head.sources) {
        // The failures of a run that was aborted still count.
        const std::string& reason = mishap_of(source);
        if (!reason.empty()) {
            verdict.inconclusive.push_back(
                fmt::format("{}at head, {}", prefix_for(source), reason));
        }
        if (!source.inconclusive.empty()) {
            unusable.insert(source.name);
        }
    }
    for (const Source& source : base.sources) {
        const std::string& reason = mishap_of(source);
        if (!reason.empty() && unusable.insert(source.name).second) {
            weigh_broken_base(source, reason, head, verdict);
        }
    }
    return unusable;
}

}  // namespace specgate
