#include "runner/reports/report_files.h"

#include <algorithm>
#include <new>

#include <fmt/core.h>

#include "runner/record_file.h"
#include "runner/reports/readers.h"
#include "support/interrupt.h"
#include "support/json_outline.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate {
namespace {

// Other XML and JSON files, such as a coverage report, are common beside reports, and are whole.
bool should_be_report(const std::string& path, std::string_view text) {
    if (has_ending(path, {".json"})) {
        return !members_of(text) && !items_of(text);
    }
    return has_ending(path, {".tap", ".trx"}) ||
           (has_ending(path, {".xml"}) && !trim(text).starts_with('<')) ||
           (has_ending(path, {".jsonl"}) && trim(text).empty());
}

// CTRF has `results` too, but as an object. A damaged record is known by its format's number.
bool is_record(std::string_view text) {
    if (!trim(text).starts_with('{')) {
        return false;
    }
    if (const auto members = members_of(text)) {
        const auto results = std::ranges::find(*members, "results", &JsonMember::key);
        return results != members->end() && results->value.starts_with('[') &&
               std::ranges::count(*members, "format", &JsonMember::key) > 0;
    }
    return contains(text.substr(0, 200), "\"format\":") && !contains(text, "\"Action\":");
}

// Far above any real one. Each is masked, redacted and escaped, which takes many copies.
constexpr size_t max_test_size = size_t{16} << 20;

void require_fair_size(size_t size, const std::string& path) {
    if (size > max_test_size) {
        throw Error(
            {path},
            fmt::format("a test's name and message are larger than {} MiB; give it a shorter id",
                        max_test_size >> 20));
    }
}

size_t size_of(const ReportedTest& test) {
    size_t size = test.name.size() + test.position.file.size() + test.message.size();
    for (const std::string& group : test.groups) {
        size += group.size();
    }
    return size;
}

void add_file(const RunFile& file, RunFiles& read) {
    const std::string& path = file.path;
    const std::string text = read_text(path);
    if (is_record(text)) {
        RunRecord record = parse_record(path, text);
        for (const Result& result : record.results) {
            require_fair_size(result.id.size(), path);
        }
        read.records.emplace_back(path, std::move(record));
    } else if (std::optional<TestReport> report = read_report(path, text)) {
        add_report(std::move(*report), read.report);
    } else if (file.was_named || should_be_report(path, text)) {
        throw Error({path, 1}, std::string("this is not a run record, nor a report in JUnit "
                                           "XML, TAP, `go test -json`, TRX or CTRF") +
                                   (trim(text).empty() ? ": it is empty" : ""));
    }
}

}  // namespace

std::optional<TestReport> read_report(const std::string& path, std::string_view text) {
    for (const auto read : {read_xml_report, read_go_events, read_ctrf, read_tap}) {
        if (std::optional<TestReport> report = read(path, text)) {
            for (const ReportedTest& test : report->tests) {
                require_fair_size(size_of(test), path);
            }
            tell_namesakes_apart(*report);
            return report;
        }
    }
    return std::nullopt;
}

RunFiles read_run_files(const std::vector<RunFile>& files) {
    RunFiles read;
    for (const RunFile& file : files) {
        throw_if_interrupted();
        try {
            add_file(file, read);
        } catch (const std::bad_alloc&) {
            throw Error({file.path}, "there is not enough memory to read it");
        }
    }
    return read;
}

}  // namespace specgate
