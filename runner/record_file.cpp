#include "runner/record_file.h"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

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
    if (!result.excused.empty()) {
        json["excused"] = violations_to_json(result.excused);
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
                              count_or(node["times"], 1)});
    }
    return violations;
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
                  .excused = read_violations(node["excused"])};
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
    }
    return list;
}

std::string record_to_json(const RunRecord& record) {
    Json json{{"format", record_format},
              {"sources", Json::array()},
              {"unproven", unproven_operations(record)}};
    add_unless_blank(json, "commit", record.commit);
    for (const Source& source : record.sources) {
        Json& entry = json["sources"].emplace_back(Json{{"name", source.name}});
        add_unless_blank(entry, "spec_digest", source.spec_digest);
        add_unless_blank(entry, "partial", source.is_partial);
        add_unless_blank(entry, "inconclusive", source.inconclusive);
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
        record.sources.push_back({node["name"].text(), node["spec_digest"].text(),
                                  node["partial"].flag_or(false), node["inconclusive"].text()});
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
