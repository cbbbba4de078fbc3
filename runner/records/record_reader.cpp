// The reading half of record_file.h.
#include <algorithm>
#include <map>
#include <set>

#include "runner/records/plain_result.h"
#include "runner/records/record_document.h"
#include "runner/records/record_file.h"
#include "runner/records/refused_input.h"
#include "support/json_outline.h"
#include "support/text_file.h"
#include "support/unicode.h"

namespace specgate::inline runner {
namespace {

constexpr size_t batch_size = 2'000;

// A list with more items than would fit at this size is faulty, and is given no room for results.
constexpr std::string_view shortest_result = R"({"id":"","status":"flaky"})";

// Reads the items at `indexes` as a small record of their own.
void read_batch(const std::vector<std::string_view>& items, const std::vector<size_t>& indexes,
                std::vector<Result>& results) {
    std::string text = R"({"format": 1, "results": [)";
    for (const size_t index : indexes) {
        text += index == indexes.front() ? "" : ",";
        text += items[index];
    }
    RunRecord batch = read_record_document("batch.json", text + "]}");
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
    const auto items = items_of(list, list.size() / shortest_result.size());
    if (!items || find_invalid_utf8(list) != std::string_view::npos) {
        return std::nullopt;
    }
    const auto start = static_cast<size_t>(list.data() - text.data());
    std::string frame(text.substr(0, start));
    frame += "[]";
    frame += text.substr(start + list.size());
    try {
        RunRecord record = read_record_document(path, frame);
        record.results = read_items(*items);
        return has_repeated_id(record.results) ? std::nullopt : std::optional(std::move(record));
    } catch (const Error&) {
        return std::nullopt;
    }
}

// A record from another program need not list its sources.
void link_sources(const std::string& path, RunRecord& record) {
    std::map<std::string, bool> is_suite;
    for (const Source& source : record.sources) {
        is_suite.try_emplace(source.name, source.is_suite);
    }
    std::set<std::string> with_results;
    for (Result& result : record.results) {
        const auto [entry, is_unlisted] = is_suite.try_emplace(result.source, false);
        if (is_unlisted) {
            record.sources.push_back({result.source});
        }
        result.is_suite_test = entry->second;
        restore_failure(result);
        with_results.insert(result.source);
    }
    if (record.sources.empty()) {
        record.sources.emplace_back();
    }
    for (Source& source : record.sources) {
        if (!with_results.contains(source.name) && source.inconclusive.empty() &&
            source.shard.count == 0) {
            source.inconclusive = path + " holds no results";
        }
    }
}

}  // namespace

RunRecord parse_record(const std::string& path, std::string_view text) {
    std::optional<RunRecord> record = read_in_parts(path, text);
    if (!record) {
        record = read_record_document(path, text);
    }
    link_sources(path, *record);
    return std::move(*record);
}

RunRecord read_record(const std::string& path) {
    return parse_record(path, read_text(path));
}

}  // namespace specgate::inline runner
