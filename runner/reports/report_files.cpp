#include "runner/reports/report_files.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "runner/record_file.h"
#include "runner/reports/readers.h"
#include "support/glob.h"
#include "support/interrupt.h"
#include "support/json_outline.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view wildcards = "*?[";

bool ends_in(const std::string& path, std::initializer_list<std::string_view> endings) {
    const std::string name = lowercase(path);
    return std::ranges::any_of(endings, [&](std::string_view end) { return name.ends_with(end); });
}

// These lie beside reports, and may quote lines of one.
bool is_attachment(const std::string& path) {
    return is_source_file(path) || ends_in(path, {"-output.txt", ".css", ".gz", ".html", ".jpg",
                                                  ".md", ".mp4", ".png", ".webm", ".zip"});
}

// Other XML and JSON files, such as a coverage report, are common beside reports.
bool should_be_report(const std::string& path, std::string_view text) {
    const bool has_contents =
        trim(text).starts_with('<') || trim(text).starts_with('{') || trim(text).starts_with('[');
    return ends_in(path, {".tap", ".trx"}) ||
           (ends_in(path, {".xml", ".json", ".jsonl"}) && !has_contents);
}

// CTRF has `results` too, but as an object. A damaged record is known by its format's number.
bool is_record(std::string_view text) {
    if (!trim(text).starts_with('{')) {
        return false;
    }
    if (members_of(text)) {
        return find_member(text, "results").starts_with('[');
    }
    return contains(text.substr(0, 200), "\"format\":") && !contains(text, "\"Action\":");
}

std::vector<RunFile> files_matching(const std::string& glob) {
    const size_t slash = glob.rfind('/', glob.find_first_of(wildcards));
    const std::string folder = slash == std::string::npos ? "./" : glob.substr(0, slash + 1);
    const std::string pattern = "./" + glob.substr(slash + 1);
    std::vector<RunFile> files = files_under(folder);
    std::erase_if(files, [&](const RunFile& file) {
        return !matches_glob(pattern, std::string_view(file.path).substr(folder.size()));
    });
    return files;
}

std::vector<RunFile> files_named(const std::string& name) {
    std::error_code absent;
    const bool is_glob =
        !fs::exists(name, absent) && name.find_first_of(wildcards) != std::string::npos;
    if (!is_glob && !fs::is_directory(name, absent)) {
        return {{name, true}};
    }
    std::vector<RunFile> files = is_glob ? files_matching(name) : files_under(name);
    if (files.empty()) {
        throw Error({name},
                    "there is no report here; see whether the tests ran, and where they write");
    }
    return files;
}

void add_report(TestReport report, std::optional<TestReport>& all) {
    if (!all) {
        all = std::move(report);
        return;
    }
    std::ranges::move(report.tests, std::back_inserter(all->tests));
    all->aborted = all->aborted.empty() ? report.aborted : all->aborted;
}

}  // namespace

std::vector<RunFile> files_under(const std::string& folder) {
    std::vector<RunFile> files;
    if (!fs::is_directory(folder)) {
        return files;
    }
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file() && !is_attachment(entry->path())) {
            files.push_back({entry->path()});
        }
    }
    std::ranges::sort(files, {}, &RunFile::path);
    return files;
}

std::vector<RunFile> find_run_files(const std::vector<std::string>& names) {
    std::vector<RunFile> files;
    std::set<fs::path> seen;
    for (const std::string& name : names) {
        for (RunFile& file : files_named(name)) {
            // A shard that is named twice may stand where another was meant, so it stays.
            if (seen.insert(fs::absolute(file.path).lexically_normal()).second || file.was_named) {
                files.push_back(std::move(file));
            }
        }
    }
    return files;
}

std::optional<TestReport> read_report(const std::string& path, std::string_view text) {
    for (const auto read : {read_xml_report, read_go_events, read_ctrf, read_tap}) {
        if (std::optional<TestReport> report = read(path, text)) {
            return report;
        }
    }
    return std::nullopt;
}

RunFiles read_run_files(const std::vector<RunFile>& files) {
    RunFiles read;
    for (const auto& [path, was_named] : files) {
        throw_if_interrupted();
        const std::string text = read_text(path);
        if (is_record(text)) {
            read.records.emplace_back(path, parse_record(path, text));
        } else if (std::optional<TestReport> report = read_report(path, text)) {
            add_report(std::move(*report), read.report);
        } else if (was_named || should_be_report(path, text)) {
            throw Error({path, 1}, std::string("this is not a run record, nor a report in JUnit "
                                               "XML, TAP, `go test -json`, TRX or CTRF") +
                                       (trim(text).empty() ? ": it is empty" : ""));
        }
    }
    return read;
}

}  // namespace specgate
