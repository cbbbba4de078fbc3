#include "runner/reports/report_files.h"

#include <algorithm>
#include <new>

#include <fmt/format.h>

#include "runner/records/record_file.h"
#include "runner/records/report_labels.h"
#include "runner/reports/foreign_report.h"
#include "runner/reports/go_package.h"
#include "runner/reports/readers.h"
#include "support/interrupt.h"
#include "support/json_outline.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline runner {
namespace {

// Other XML and JSON files, such as a coverage report, are common beside reports, and are whole.
bool should_be_report(const std::string& path, std::string_view text) {
    if (has_ending(path, {".json"})) {
        return !members_of(text) && !items_of(text);
    }
    return has_ending(path, {".tap", ".trx", ".tap.gz", ".trx.gz"}) ||
           (has_ending(path, {".xml.gz"}) &&
            !contains(lowercase(path.substr(path.rfind('/') + 1)), "cov")) ||
           (has_ending(path, {".xml"}) && !trim(text).starts_with('<')) ||
           (has_ending(path, {".jsonl"}) && trim(text).empty());
}

// CTRF has `results` too, but as an object. A damaged record is known by its format's number.
bool is_record(std::string_view text) {
    if (!trim(text).starts_with('{')) {
        return false;
    }
    // That is how specgate writes one, so a large file need not be gone through to tell.
    if (contains(text.substr(0, 200), "\n  \"format\": 1,\n  \"results\": [")) {
        return true;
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
        throw Error({path}, fmt::format("a test's name is larger than {} MiB; give it a shorter id",
                                        max_test_size >> 20));
    }
}

constexpr std::string_view known_formats =
    "JUnit XML, TAP, `go test -json`, TRX, NUnit, xUnit or CTRF";

class RunFileReader {
public:
    void add(const RunFile& file) {
        const std::string& path = file.path;
        const std::string text = read_text(path);
        if (is_record(text)) {
            add_record(path, text);
        } else if (std::optional<TestReport> report = read_report(path, text)) {
            paths_.push_back(path);
            reports_.push_back(std::move(*report));
        } else if (file.was_named || should_be_report(path, text)) {
            throw Error({path, 1},
                        fmt::format("this is not a run record, nor a report in {}{}", known_formats,
                                    trim(text).empty() ? ": it is empty" : ""));
        } else if (std::optional<ForeignReport> foreign = skim_foreign_report(text)) {
            foreign_.emplace_back(path, std::move(*foreign));
        }
    }

    RunFiles finish() {
        const std::vector<std::string> labels = labels_of(paths_);
        for (size_t index = 0; index < reports_.size(); ++index) {
            for (ReportedTest& test : reports_[index].tests) {
                test.occurrence.report = reports_.size() > 1 ? labels[index] : "";
            }
            add_report(std::move(reports_[index]), read_.report);
        }
        for (const auto& [path, foreign] : foreign_) {
            if (!read_.report || !repeats(foreign, *read_.report)) {
                throw Error({path, 1},
                            fmt::format("this holds results of tests, in a format that is not "
                                        "read; have their runner write {}, or keep this file "
                                        "apart from the reports",
                                        known_formats));
            }
        }
        return std::move(read_);
    }

private:
    void add_record(const std::string& path, std::string_view text) {
        RunRecord record = parse_record(path, text);
        for (const Result& result : record.results) {
            require_fair_size(result.id.size(), path);
        }
        read_.records.emplace_back(path, std::move(record));
    }

    RunFiles read_;
    std::vector<std::string> paths_;  // Of the reports.
    std::deque<TestReport> reports_;
    std::vector<std::pair<std::string, ForeignReport>> foreign_;
};

}  // namespace

std::optional<TestReport> read_report(const std::string& path, std::string_view text) {
    for (const auto read : {read_xml_report, read_go_events, read_ctrf, read_tap}) {
        if (std::optional<TestReport> report = read(path, text)) {
            for (const ReportedTest& test : report->tests) {
                require_fair_size(size_of_name(test), path);
                // Other formats carry it too, as gotestsum's JUnit does.
                if (std::ranges::any_of(test.traces, holds_go_panic)) {
                    report->aborted =
                        test.name + " panicked, which cut off the tests after it; mend that test";
                }
            }
            count_occurrences(*report);
            return report;
        }
    }
    return std::nullopt;
}

RunFiles read_run_files(const std::vector<RunFile>& files) {
    RunFileReader reader;
    for (const RunFile& file : files) {
        throw_if_interrupted();
        try {
            reader.add(file);
        } catch (const std::bad_alloc&) {
            throw Error({file.path}, "there is not enough memory to read it");
        }
    }
    return reader.finish();
}

}  // namespace specgate::inline runner
