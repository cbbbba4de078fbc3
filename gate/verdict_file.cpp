#include "gate/verdict_file.h"

#include <nlohmann/json.hpp>

#include "runner/record_file.h"
#include "specs/diff/diff_file.h"
#include "specs/documents/json_text.h"

namespace specgate {
namespace {

constexpr int verdict_format = 1;

Json to_json(const Finding& finding) {
    const Result& result = finding.result;
    return {{"id", result.id},
            {"operation", result.operation.empty() ? Json() : Json(result.operation)},
            {"source", result.source},
            {"blocks", finding.blocks},
            {"reason", finding.reason},
            {"violations", violations_to_json(result.violations)},
            {"curl", result.curl}};
}

Json to_json(const Loosening& loosening, const Policy& policy) {
    return {{"file", loosening.position.file},
            {"line", loosening.position.line},
            {"kind", loosening.kind},
            {"test", loosening.test},
            {"before", loosening.before},
            {"after", loosening.after},
            {"covered", loosening.covered},
            {"cover", loosening.cover},
            {"blocks", blocks(loosening, policy)}};
}

Json to_json(const SpecChange& change, const Policy& policy) {
    Json json = change_to_json(change);
    json["blocks"] = blocks(change, policy);
    json["dropped_checks"] = change.dropped_checks;
    json["excused_checks"] = change.excused_checks;
    return json;
}

}  // namespace

std::string verdict_to_json(const Verdict& verdict) {
    Json json{{"format", verdict_format},
              {"verdict", name_of(outcome_of(verdict))},
              {"loosenings", Json::array()},
              {"spec_changes", Json::array()},
              {"inconclusive", verdict.inconclusive},
              {"unproven", verdict.unproven},
              {"notes", verdict.notes}};
    for (const Bucket bucket : all_buckets) {
        Json& list = json[std::string(name_of(bucket))] = Json::array();
        for (const Finding* finding : findings_in(verdict, bucket)) {
            list.push_back(to_json(*finding));
        }
    }
    for (const Loosening& loosening : verdict.loosenings) {
        json["loosenings"].push_back(to_json(loosening, verdict.policy));
    }
    for (const SpecChange& change : verdict.spec_changes) {
        json["spec_changes"].push_back(to_json(change, verdict.policy));
    }
    return pretty_json(json);
}

}  // namespace specgate
