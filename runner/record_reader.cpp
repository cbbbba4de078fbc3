// The reading half of record_file.h.
#include <algorithm>
#include <map>
#include <set>

#include "runner/plain_result.h"
#include "runner/record_file.h"
#include "specs/own_formats.h"
#include "support/json_outline.h"
#include "support/text_file.h"
#include "support/unicode.h"

namespace specgate {
namespace {

constexpr size_t batch_size = 2'000;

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

Shard read_shard(Node node) {
    Shard shard{count_or(node["index"], 0), count_or(node["count"], 0), node["commit"].text(),
                node["admitted"].flag_or(false)};
    if (shard.index > shard.count) {
        node.fail("there is no shard " + to_string(shard));
    }
    return shard;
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
                  .shard = read_shard(node["shard"])};
    for (const Node& entry : node["coverage"].items()) {
        std::vector<std::string>& statuses = source.statuses[entry["operation"].text()] =
            entry["seen"].texts();
        std::ranges::copy(entry["unseen"].texts(), std::back_inserter(statuses));
    }
    return source;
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
            .expects_refusal = node["expects_refusal"].flag_or(false),
            .request_digest = node["request_digest"].text(),
            .excerpt = node["excerpt"].text(),
            .former_id = node["former_id"].text(),
            .pending = node["pending"].text(),
            .is_refused_by_base = node["refused_by_base"].flag_or(false),
            .is_edited = node["edited"].flag_or(false),
            .has_flaked_before = node["flaked_before"].flag_or(false),
            .is_retired = node["retired"].flag_or(false),
            .name_digest = parse_digest(node["name_digest"].text()).value_or(0)};
}

// Holds all of the text as a document, and so can give the line of any fault.
RunRecord read_whole(const std::string& path, std::string_view text) {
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

// Reads the items at `indexes` as a small record of their own.
void read_batch(const std::vector<std::string_view>& items, const std::vector<size_t>& indexes,
                std::vector<Result>& results) {
    std::string text = R"({"format": 1, "results": [)";
    for (const size_t index : indexes) {
        text += index == indexes.front() ? "" : ",";
        text += items[index];
    }
    RunRecord batch = read_whole("batch.json", text + "]}");
    for (size_t at = 0; at < indexes.size(); ++at) {
        results[indexes[at]] = std::move(batch.results[at]);
    }
}

std::vector<Result> read_items(const std::vector<std::string_view>& items) {
    std::vector<Result> results(items.size());
    std::vector<size_t> waiting;
    for (size_t index = 0; index < items.size(); ++index) {
        if (!read_plain_result(items[index], results[index])) {
            waiting.push_back(index);
        }
        if (waiting.size() == batch_size || index + 1 == items.size()) {
            read_batch(items, waiting, results);
            waiting.clear();
        }
    }
    return results;
}

bool has_repeated_id(const std::vector<Result>& results) {
    const std::vector<const Result*> sorted = sorted_by_id(results);
    return std::ranges::adjacent_find(sorted, {}, &Result::id) != sorted.end();
}

// Never holds more than a batch of results as a document. Nothing if the text has any fault.
std::optional<RunRecord> read_in_parts(const std::string& path, std::string_view text) {
    const std::string_view list = find_member(text, "results");
    const auto items = items_of(list);
    if (!items || find_invalid_utf8(list) != std::string_view::npos) {
        return std::nullopt;
    }
    const auto start = static_cast<size_t>(list.data() - text.data());
    std::string frame(text.substr(0, start));
    frame += "[]";
    frame += text.substr(start + list.size());
    try {
        RunRecord record = read_whole(path, frame);
        record.results = read_items(*items);
        return has_repeated_id(record.results) ? std::nullopt : std::optional(std::move(record));
    } catch (const Error&) {
        return std::nullopt;
    }
}

// A record from another program need not list its sources.
void link_sources(const std::string& path, RunRecord& record) {
    std::map<std::string, bool> is_suite;  // Of the sources that have results.
    for (Result& result : record.results) {
        const auto [entry, is_first] = is_suite.try_emplace(result.source, false);
        if (is_first) {
            const Source* source = find_source(record, result.source);
            entry->second = source != nullptr && source->is_suite;
            if (source == nullptr) {
                record.sources.push_back({result.source});
            }
        }
        result.is_suite_test = entry->second;
    }
    if (record.sources.empty()) {
        record.sources.emplace_back();
    }
    for (Source& source : record.sources) {
        if (!is_suite.contains(source.name) && source.inconclusive.empty() &&
            source.shard.count == 0) {
            source.inconclusive = path + " holds no results";
        }
    }
}

}  // namespace

RunRecord parse_record(const std::string& path, std::string_view text) {
    std::optional<RunRecord> record = read_in_parts(path, text);
    if (!record) {
        record = read_whole(path, text);
    }
    link_sources(path, *record);
    return std::move(*record);
}

RunRecord read_record(const std::string& path) {
    return parse_record(path, read_text(path));
}

}  // namespace specgate
