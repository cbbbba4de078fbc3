#include "runner/history/backlog_file.h"

#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"

namespace specgate::inline runner {
namespace {

constexpr int backlog_format = 1;

Json unless_empty(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json to_json(const StandingFailure& failure, Moment now) {
    const PastResult& result = failure.result;
    return {{"id", result.id},
            {"source", result.source},
            {"operation", unless_empty(result.operation)},
            {"status", state_of(failure)},
            {"message", result.message},
            {"pending", unless_empty(result.pending)},
            {"first_seen_commit", unless_empty(failure.first_commit)},
            {"first_seen", iso_time(failure.first_time)},
            {"age_days", age_in_days(failure, now)},
            {"age_runs", failure.age_in_runs},
            {"runs", failure.runs},
            {"flakes", failure.flakes},
            {"flake_rate", flake_rate_of(failure)}};
}

Json to_json(const BacklogStep& step) {
    return {{"time", iso_time(step.run.time)},
            {"kind", step.run.kind},
            {"commit", unless_empty(step.run.code.commit)},
            {"dirty", step.run.code.is_dirty},
            {"standing", step.standing},
            {"added", step.added},
            {"removed", step.removed}};
}

}  // namespace

std::string backlog_to_json(const Backlog& backlog, Moment now) {
    Json json{{"format", backlog_format},
              {"trend", trend_of(backlog)},
              {"failures", Json::array()},
              {"runs", Json::array()}};
    for (const StandingFailure& failure : backlog.failures) {
        json["failures"].push_back(to_json(failure, now));
    }
    for (const BacklogStep& step : backlog.steps) {
        json["runs"].push_back(to_json(step));
    }
    return pretty_json(json);
}

}  // namespace specgate::inline runner
