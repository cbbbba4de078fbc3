#include "gate/output/verdict_file.h"

#include <nlohmann/json.hpp>

#include "runner/records/record_file.h"
#include "specs/diff/diff_file.h"
#include "specs/documents/json_text.h"

namespace specgate::inline gate {
namespace {

constexpr int verdict_format = 1;

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json to_json(const Approval& approval) {
    if (approval.digest.empty() && approval.reason.empty()) {
        return nullptr;
    }
    return {{"digest", text_or_null(approval.digest)},
            {"approved", !approval.approved_by.empty()},
            {"approved_by", text_or_null(approval.approved_by)},
            {"reason", approval.reason}};
}

Json to_json(const Finding& finding) {
    const Result& result = finding.result;
    return {{"id", result.id},
            {"operation", text_or_null(result.operation)},
            {"source", result.source},
            {"blocks", finding.blocks},
            {"approved", finding.approved},
            {"reason", finding.reason},
            {"violations", violations_to_json(result.violations)},
            {"curl", result.curl}};
}

Json to_json(const ChangedBehaviour& behaviour, const Policy& policy) {
    Json json = expectation_to_json(behaviour.edit);
    json["check"] = text_or_null(behaviour.check);
    json["expectation"] = text_or_null(behaviour.expectation);
    json["failure"] = text_or_null(behaviour.failure);
    json["was_red"] = behaviour.was_red;
    json["spec_change"] =
        behaviour.accounts.empty() ? Json() : Json(behaviour.accounts[0].sentence);
    json["blocks"] = blocks(behaviour, policy);
    json["approved"] = behaviour.approved;
    return json;
}

Json to_json(const SpecChange& change, const Policy& policy) {
    Json json = change_to_json(change);
    json["blocks"] = blocks(change, policy);
    json["approved"] = change.approved;
    json["dropped_checks"] = change.dropped_checks;
    json["excused_checks"] = change.excused_checks;
    return json;
}

}  // namespace

Json loosening_to_json(const Loosening& loosening, const Policy& policy) {
    Json further_losses = Json::array();
    for (const FurtherLoss& loss : loosening.further_losses) {
        further_losses.push_back({{"line", loss.line}, {"before", loss.before}});
    }
    return {{"file", loosening.position.file},
            {"line", loosening.position.line},
            {"kind", name_of(loosening.kind)},
            {"test", loosening.test},
            {"before", loosening.before},
            {"after", loosening.after},
            {"further_losses", further_losses},
            {"covered", loosening.cover.covered},
            {"cover", loosening.cover.sentence},
            {"would_cover", text_or_null(loosening.cover.remedy)},
            {"excuse", text_or_null(excuse_for(loosening, policy))},
            {"blocks", blocks(loosening, policy)}};
}

Json expectation_to_json(const ChangedExpectation& edit) {
    return {{"file", edit.position.file},   {"line", edit.position.line}, {"test", edit.test.name},
            {"before", edit.before},        {"after", edit.after},        {"reason", edit.reason},
            {"operations", edit.operations}};
}

std::string verdict_to_json(const Verdict& verdict) {
    Json json{{"format", verdict_format},
              {"verdict", name_of(outcome_of(verdict))},
              {"checks_run", verdict.checks_run},
              {"loosenings", Json::array()},
              {"changed_behaviour", Json::array()},
              {"unreplayed", verdict.unreplayed},
              {"spec_changes", Json::array()},
              {"stale_specs", verdict.stale_specs},
              {"inconclusive", verdict.inconclusive},
              {"approval", to_json(verdict.approval)},
              {"unproven", verdict.unproven},
              {"held_back", Json::array()},
              {"unproven_causes", Json::array()},
              {"notes", verdict.notes}};
    for (const UnprovenCause& cause : verdict.unproven_causes) {
        json["unproven_causes"].push_back({{"source", cause.source},
                                           {"reason", cause.reason},
                                           {"operations", cause.operations},
                                           {"config", text_or_null(cause.config)}});
    }
    for (const HeldOperation& held : verdict.held_back) {
        json["held_back"].push_back({{"operation", held.operation},
                                     {"source", held.source},
                                     {"reason", held.reason},
                                     {"config", held.config}});
    }
    for (const Bucket bucket : all_buckets) {
        Json& list = json[std::string(name_of(bucket))] = Json::array();
        for (const Finding* finding : findings_in(verdict, bucket)) {
            list.push_back(to_json(*finding));
        }
    }
    for (const Loosening& loosening : verdict.loosenings) {
        json["loosenings"].push_back(loosening_to_json(loosening, verdict.policy));
    }
    for (const ChangedBehaviour& behaviour : verdict.changed_behaviour) {
        json["changed_behaviour"].push_back(to_json(behaviour, verdict.policy));
    }
    for (const SpecChange& change : verdict.spec_changes) {
        json["spec_changes"].push_back(to_json(change, verdict.policy));
    }
    return pretty_json(json);
}

}  // namespace specgate::inline gate
