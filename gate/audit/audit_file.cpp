#include "gate/audit/audit_file.h"

#include <nlohmann/json.hpp>

#include "gate/output/verdict_file.h"
#include "specs/documents/json_text.h"

namespace specgate::inline gate {
namespace {

constexpr int audit_format = 1;

Json to_json(const AuditedCommit& audited) {
    const LooseningReport& report = audited.report;
    Json loosenings = Json::array();
    for (const Loosening& loosening : report.loosenings) {
        loosenings.push_back(loosening_to_json(loosening, Policy()));
    }
    Json changed_behaviour = Json::array();
    for (const ChangedExpectation& edit : report.changed_expectations) {
        changed_behaviour.push_back(expectation_to_json(edit));
    }
    return {
        {"commit", audited.commit.id},
        {"parents", audited.commit.parents},
        {"date", audited.commit.date},
        {"subject", audited.commit.subject},
        {"assertions", {{"before", report.assertions.before}, {"after", report.assertions.after}}},
        {"loosenings", loosenings},
        {"changed_behaviour", changed_behaviour},
        {"inconclusive", report.unknowns},
        {"notes", report.notes}};
}

}  // namespace

std::string_view result_of(const Audit& audit) {
    constexpr auto names = std::to_array<std::string_view>({"clean", "loosened", "inconclusive"});
    return names.at(static_cast<size_t>(outcome_of(audit)));
}

std::string audit_to_json(const Audit& audit) {
    Json json{{"format", audit_format}, {"result", result_of(audit)}, {"commits", Json::array()}};
    for (const AuditedCommit& audited : audit.commits) {
        json["commits"].push_back(to_json(audited));
    }
    return pretty_json(json);
}

}  // namespace specgate::inline gate
