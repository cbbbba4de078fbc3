#include "runner/records/record_file.h"

#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "runner/records/coverage.h"
#include "specs/documents/json_text.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

template <typename Value>
void add_unless_blank(Json& object, const char* key, const Value& value) {
    if (value != Value()) {
        object[key] = value;
    }
}

void add_suite_fields(Json& json, const Result& result) {
    if (result.name_digest != 0) {
        json["name_digest"] = fmt::format("{:016x}", result.name_digest);
    }
    if (const Occurrence& own = result.occurrence; own.count > 0) {
        json["occurrence"] = {{"index", own.index}, {"count", own.count}};
        add_unless_blank(json["occurrence"], "project", own.project);
        add_unless_blank(json["occurrence"], "report", own.report);
    }
    for (const FailureSignature& signature : result.signatures) {
        json["signatures"].push_back({{"text", signature.text}});
        add_unless_blank(json["signatures"].back(), "assertions", signature.assertions);
        add_unless_blank(json["signatures"].back(), "callers", signature.callers);
    }
    add_unless_blank(json, "rewritten_assertion", result.has_rewritten_assertion);
}

Json result_to_json(const Result& result) {
    Json json;  // A list in braces would copy each member twice.
    json["id"] = result.id;
    json["source"] = result.source;
    json["operation"] = result.operation.empty() ? Json() : Json(result.operation);
    json["status"] = name_of(result.status);
    json["attempts"] = result.attempts;
    json["violations"] = violations_to_json(result.violations);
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
    add_unless_blank(json, "edited", result.is_edited);
    add_unless_blank(json, "flaked_before", result.has_flaked_before);
    add_unless_blank(json, "retired", result.is_retired);
    add_suite_fields(json, result);
    if (!result.excused.empty()) {
        json["excused"] = violations_to_json(result.excused);
    }
    return json;
}

Json object_to_json(const ObjectPlace& where, const SentObject& object) {
    Json json{{"operation", where.operation},
              {"status", where.status},
              {"place", where.place},
              {"case", object.case_name}};
    add_unless_blank(json, "always", object.always);
    for (const auto& [name, position] : object.never) {
        json["never"].push_back({{"name", name}});
        add_position(json["never"].back(), position);
    }
    return json;
}

Json source_to_json(const Source& source, const std::vector<Result>& results) {
    Json json{{"name", source.name}, {"edition", source.edition}};
    add_unless_blank(json, "spec_digest", source.spec_digest);
    add_unless_blank(json, "partial", source.is_partial);
    add_unless_blank(json, "inconclusive", source.inconclusive);
    add_unless_blank(json, "notes", source.notes);
    add_unless_blank(json, "suite", source.is_suite);
    add_unless_blank(json, "aborted", source.aborted);
    add_unless_blank(json, "doubt", source.doubt);
    if (source.exit_code) {
        json["exit_code"] = *source.exit_code;
    }
    if (source.shard.count > 0) {
        json["shard"] = {{"index", source.shard.index}, {"count", source.shard.count}};
        add_unless_blank(json["shard"], "commit", source.shard.commit);
        add_unless_blank(json["shard"], "admitted", source.shard.was_admitted);
    }
    for (const Waiver& waiver : source.waivers) {
        json["waivers"][text_of(waiver.rule)] = waiver.reason;
    }
    for (const auto& [where, object] : source.objects) {
        if (!object.always.empty() || !object.never.empty()) {
            json["objects"].push_back(object_to_json(where, object));
        }
    }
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

// One at a time: as a single JSON value, a large run would take ten times the memory of its text.
void append_results(const RunRecord& record, std::string& text) {
    const char* separator = "\n    ";
    for (const Result* result : sorted_by_id(record.results)) {
        text += std::exchange(separator, ",\n    ");
        text += replace_all(pretty_json(result_to_json(*result)), "\n", "\n    ");
        text.erase(text.rfind('\n'));
    }
    text += record.results.empty() ? "" : "\n  ";
}

}  // namespace

void add_position(Json& object, const Position& position) {
    add_unless_blank(object, "file", position.file);
    add_unless_blank(object, "line", position.line);
}

Json violations_to_json(const std::vector<Violation>& violations) {
    Json list = Json::array();
    for (const Violation& violation : violations) {
        list.push_back({{"id", text_of(violation.id)},
                        {"message", violation.message},
                        {"times", violation.times}});
        add_position(list.back(), violation.position);
        add_unless_blank(list.back(), "pending", violation.pending);
        add_unless_blank(list.back(), "former_id",
                         violation.former_id ? text_of(*violation.former_id) : "");
        add_unless_blank(list.back(), "shown_by_base", violation.is_shown_by_base);
        add_unless_blank(list.back(), "indirect", violation.is_indirect);
    }
    return list;
}

std::string record_to_json(const RunRecord& record) {
    Json json{{"format", record_format},
              {"results", Json::array()},
              {"sources", Json::array()},
              {"unproven", unproven_operations(record)}};
    add_unless_blank(json, "commit", record.commit);
    for (const Source& source : record.sources) {
        json["sources"].push_back(source_to_json(source, record.results));
    }
    constexpr std::string_view opening = "\n  \"results\": [";
    const std::string frame = pretty_json(json);
    const size_t gap = frame.find(opening) + opening.size();
    std::string text = frame.substr(0, gap);
    append_results(record, text);
    text += frame.substr(gap);
    return text;
}

}  // namespace specgate::inline runner
