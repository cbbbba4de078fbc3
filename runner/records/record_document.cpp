#include "runner/records/record_document.h"

#include <algorithm>
#include <set>

#include "runner/records/plain_result.h"
#include "runner/records/record_file.h"
#include "specs/schemas/own_formats.h"

namespace specgate::inline runner {
namespace {

int count_or(Node node, int fallback) {
    return node ? static_cast<int>(node.number()) : fallback;
}

std::vector<Violation> read_violations(Node list) {
    std::vector<Violation> violations;
    for (const Node& node : list.items()) {
        const std::string former = node["former_id"].text();
        violations.push_back(
            {read_violation_id(node["id"].text()),
             node["message"].text(),
             {node["file"].text(), count_or(node["line"], 0)},
             count_or(node["times"], 1),
             node["pending"].text(),
             former.empty() ? std::nullopt : std::optional(read_violation_id(former)),
             node["shown_by_base"].flag_or(false),
             node["indirect"].flag_or(false)});
    }
    return violations;
}

Shard read_shard(Node node) {
    Shard shard{count_or(node["index"], 0), count_or(node["count"], 0), node["commit"].text(),
                node["admitted"].flag_or(false)};
    if (shard.index > shard.count) {
        node.fail("there is no shard " + to_string(shard));
    }
    return shard;
}

SentObjects read_objects(Node list) {
    SentObjects objects;
    for (const Node& node : list.items()) {
        SentObject& object =
            objects[{node["operation"].text(), count_or(node["status"], 0), node["place"].text()}];
        object.case_name = node["case"].text();
        for (const Node& name : node["always"].items()) {
            object.always.insert(name.text());
        }
        for (const Node& property : node["never"].items()) {
            object.never[property["name"].text()] = {property["file"].text(),
                                                     count_or(property["line"], 0)};
        }
    }
    return objects;
}

Source read_source(Node node) {
    Source source{.name = node["name"].text(),
                  .spec_digest = node["spec_digest"].text(),
                  .is_partial = node["partial"].flag_or(false),
                  .inconclusive = node["inconclusive"].text(),
                  .edition = count_or(node["edition"], 1),
                  .notes = node["notes"].texts(),
                  .is_suite = node["suite"].flag_or(false),
                  .aborted = node["aborted"].text(),
                  .shard = read_shard(node["shard"]),
                  .doubt = node["doubt"].text(),
                  .objects = read_objects(node["objects"])};
    for (const auto& [rule, reason] : node["waivers"].members()) {
        source.waivers.push_back({read_violation_id(rule), reason.text()});
    }
    if (node["exit_code"]) {
        source.exit_code = count_or(node["exit_code"], 0);
    }
    for (const Node& entry : node["coverage"].items()) {
        std::vector<std::string>& statuses = source.statuses[entry["operation"].text()] =
            entry["seen"].texts();
        std::ranges::copy(entry["unseen"].texts(), std::back_inserter(statuses));
    }
    return source;
}

Occurrence read_occurrence(Node node) {
    return {node["project"].text(), node["report"].text(), count_or(node["index"], 0),
            count_or(node["count"], 0)};
}

std::vector<FailureSignature> read_signatures(Node list) {
    std::vector<FailureSignature> signatures;
    for (const Node& node : list.items()) {
        signatures.push_back(
            {node["text"].text(), node["assertions"].texts(), node["callers"].texts()});
    }
    return signatures;
}

Result read_result(Node node) {
    return {.id = node["id"].text(),
            .source = node["source"].text(),
            .operation = node["operation"].text(),
            .case_name = node["case"].text(),
            .status = *status_named(node["status"].text()),
            .violations = read_violations(node["violations"]),
            .response_status = count_or(node["response_status"], 0),
            .attempts = count_or(node["attempts"], 1),
            .note = node["note"].text(),
            .curl = node["curl"].text(),
            .excused = read_violations(node["excused"]),
            .request_digest = node["request_digest"].text(),
            .excerpt = node["excerpt"].text(),
            .former_id = node["former_id"].text(),
            .pending = node["pending"].text(),
            .expects_refusal = node["expects_refusal"].flag_or(false),
            .is_refused_by_base = node["refused_by_base"].flag_or(false),
            .is_edited = node["edited"].flag_or(false),
            .has_flaked_before = node["flaked_before"].flag_or(false),
            .is_retired = node["retired"].flag_or(false),
            .has_rewritten_assertion = node["rewritten_assertion"].flag_or(false),
            .name_digest = parse_digest(node["name_digest"].text()).value_or(0),
            .occurrence = read_occurrence(node["occurrence"]),
            .signatures = read_signatures(node["signatures"])};
}

}  // namespace

RunRecord read_record_document(const std::string& path, std::string_view text) {
    const Document document(path, text);
    const Node root = document.root();
    if (!root["format"]) {
        root.fail("this is not a run record; `specgate test --record FILE` writes one");
    }
    if (root["format"].number() > record_format) {
        root["format"].fail("a later specgate wrote this record; upgrade to read it");
    }
    require_format(root, OwnFormat::run_record);

    RunRecord record{.commit = root["commit"].text()};
    for (const Node& node : root["sources"].items()) {
        record.sources.push_back(read_source(node));
    }
    std::set<std::string> ids;
    for (const Node& node : root["results"].items()) {
        const Result& result = record.results.emplace_back(read_result(node));
        if (!ids.insert(result.id).second) {
            node["id"].fail("the id \"" + result.id + "\" is in this record twice");
        }
    }
    return record;
}

}  // namespace specgate::inline runner
