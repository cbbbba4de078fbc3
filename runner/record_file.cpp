#include "runner/record_file.h"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "runner/coverage.h"
#include "specs/documents/json_text.h"
#include "specs/own_formats.h"
#include "support/files.h"

namespace specgate {
namespace {

constexpr int record_format = 1;

template <typename Value>
void add_unless_blank(Json& object, const char* key, const Value& value) {
    if (value != Value()) {
        object[key] = value;
    }
}

Json result_to_json(const Result& result) {
    Json json{{"id", result.id},
              {"source", result.source},
              {"operation", result.operation.empty() ? Json() : Json(result.operation)},
              {"status", name_of(result.status)},
              {"attempts", result.attempts},
              {"violations", violations_to_json(result.violations)}};
    add_unless_blank(json, "case", result.case_name);
    add_unless_blank(json, "response_status", result.response_status);
    add_unless_blank(json, "note", result.note);
    add_unless_blank(json, "curl", result.curl);
    add_unless_blank(json, "expects_refusal", result.expects_refusal);
    add_unless_blank(json, "request_digest", result.request_digest);
    add_unless_blank(json, "excerpt", result.excerpt);
    add_unless_blank(json, "former_id", result.former_id);
    add_unless_blank(json, "pending", result.pending);
    add_unless_blank(json, "refused_by_base", result.is_refused_by_base);
    if (!result.excused.empty()) {
        json["excused"] = violations_to_json(result.excused);
    }
    return json;
}

Json source_to_json(const Source& source, const std::vector<Result>& results) {
    Json json{{"name", source.name}, {"edition", source.edition}};
    add_unless_blank(json, "spec_digest", source.spec_digest);
    add_unless_blank(json, "partial", source.is_partial);
    add_unless_blank(json, "inconclusive", source.inconclusive);
    add_unless_blank(json, "notes", source.notes);
    for (const Coverage& coverage : coverage_of(source, results)) {
        json["coverage"].push_back({{"operation", coverage.operation},
                                    {"proven", coverage.is_proven},
                                    {"passed", coverage.passed},
                                    {"failed", coverage.failed},
                                    {"skipped", coverage.skipped},
                                    {"seen", coverage.seen},
                                    {"unseen", coverage.unseen}});
    }
    return json;
}

int count_or(Node node, int fallback) {
    return node ? static_cast<int>(node.number()) : fallback;
}

std::vector<Violation> read_violations(Node list) {
    std::vector<Violation> violations;
    for (const Node& node : list.items()) {
        violations.push_back({node["id"].text(),
                              node["message"].text(),
                              {node["file"].text(), count_or(node["line"], 0)},
                              count_or(node["times"], 1),
                              node["pending"].text(),
                              node["former_id"].text(),
                              node["shown_by_base"].flag_or(false)});
    }
    return violations;
}

Source read_source(Node node) {
    Source source{.name = node["name"].text(),
                  .spec_digest = node["spec_digest"].text(),
                  .is_partial = node["partial"].flag_or(false),
                  .inconclusive = node["inconclusive"].text(),
                  .edition = count_or(node["edition"], 1),
                  .notes = node["notes"].texts()};
    for (const Node& entry : node["coverage"].items()) {
        std::vector<std::string>& statuses = source.statuses[entry["operation"].text()] =
            entry["seen"].texts();
        std::ranges::copy(entry["unseen"].texts(), std::back_inserter(statuses));
    }
    return source;
}

Result read_result(Node node) {
    Result result{.id = node["id"].text(),
                  .source = node["source"].text(),
                  .operation = node["operation"].text(),
                  .case_name = node["case"].text(),
                  .violations = read_violations(node["violations"]),
                  .response_status = count_or(node["response_status"], 0),
                  .attempts = count_or(node["attempts"], 1),
                  .note = node["note"].text(),
                  .curl = node["curl"].text(),
                  .excused = read_violations(node["excused"]),
                  .expects_refusal = node["expects_refusal"].flag_or(false),
                  .request_digest = node["request_digest"].text(),
                  .excerpt = node["excerpt"].text(),
                  .former_id = node["former_id"].text(),
                  .pending = node["pending"].text(),
                  .is_refused_by_base = node["refused_by_base"].flag_or(false)};
    for (const Status status : {Status::passed, Status::failed, Status::flaky}) {
        result.status = name_of(status) == node["status"].text() ? status : result.status;
    }
    return result;
}

}  // namespace

void add_position(Json& object, const Position& position) {
    add_unless_blank(object, "file", position.file);
    add_unless_blank(object, "line", position.line);
}

Json violations_to_json(const std::vector<Violation>& violations) {
    Json list = Json::array();
    for (const Violation& violation : violations) {
        list.push_back(
            {{"id", violation.id}, {"message", violation.message}, {"times", violation.times}});
        add_position(list.back(), violation.position);
        add_unless_blank(list.back(), "pending", violation.pending);
        add_unless_blank(list.back(), "former_id", violation.former_id);
        add_unless_blank(list.back(), "shown_by_base", violation.is_shown_by_base);
    }
    return list;
}

std::string record_to_json(const RunRecord& record) {
    Json json{{"format", record_format},
              {"sources", Json::array()},
              {"unproven", unproven_operations(record)}};
    add_unless_blank(json, "commit", record.commit);
    for (const Source& source : record.sources) {
        json["sources"].push_back(source_to_json(source, record.results));
    }
    std::vector<Result> sorted = record.results;
    std::ranges::sort(sorted, {}, &Result::id);
    Json& results = json["results"] = Json::array();
    std::ranges::transform(sorted, std::back_inserter(results), result_to_json);
    return pretty_json(json);
}

RunRecord read_record(const std::string& path) {
    const Document document(path, read_file(path));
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
        if (std::ranges::count(record.sources, result.source, &Source::name) == 0) {
            record.sources.push_back({result.source});
        }
    }
    if (record.sources.empty()) {
        record.sources.emplace_back();
    }
    for (Source& source : record.sources) {
        const bool is_empty = std::ranges::count(record.results, source.name, &Result::source) == 0;
        if (is_empty && source.inconclusive.empty()) {
            source.inconclusive = path + " holds no results";
        }
    }
    return record;
}

}  // namespace specgate
