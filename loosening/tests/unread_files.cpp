#include "loosening/tests/unread_files.h"

#include <algorithm>

#include <fmt/format.h>

#include "assertions/language_table.h"
#include "support/unicode.h"

namespace specgate::inline loosening {
namespace {

FileVersions versions_of(const std::string& path, const TreeChange& change) {
    return {path, decode_text(change.base.read(path).value_or("")),
            decode_text(change.head.read(path).value_or(""))};
}

std::string note_on(const std::string& path, int error_line) {
    if (error_line == 0) {
        return fmt::format(
            "{}: specgate does not read this language, so it only compared the file line by line",
            path);
    }
    return fmt::format(
        "{}:{}: specgate cannot parse this, so it only compared the file line by line", path,
        error_line);
}

}  // namespace

UnreadFiles find_files_without_adapter(const TreeChange& change, const TestFiles& test_files) {
    UnreadFiles unread;
    for (const Language& language : languages()) {
        for (const std::string& path : change.changed) {
            if (!is_interpreted(language) && is_test_file(language, test_files, path)) {
                unread.emplace(path, 0);
            }
        }
    }
    return unread;
}

std::vector<Loosening> check_unread_files(const UnreadFiles& unread, const TreeChange& change,
                                          const TestFiles& test_files, LooseningReport& report) {
    std::vector<FileVersions> changed;
    for (const std::string& path : change.changed) {
        if (!unread.empty() && is_any_test_file(test_files, path)) {
            changed.push_back(versions_of(path, change));
        }
    }
    std::vector<Loosening> loosenings;
    for (const auto& [path, error_line] : unread) {
        const FileVersions file = versions_of(path, change);
        const std::vector<Diagnosis> findings = check_lines(file, changed);
        std::ranges::transform(findings, std::back_inserter(loosenings), loosening_of);
        report.notes.push_back(note_on(path, error_line));
        if (error_line == 0) {
            report.assertions.before += count_assertion_lines(file.before);
            report.assertions.after += count_assertion_lines(file.after);
        }
        const Language* language = language_of(path);
        if (language != nullptr && language->has_complete_grammar && findings.empty()) {
            report.unknowns.push_back(fmt::format(
                "{}:{}: this is not valid {}, so the tests cannot be compared. Fix the syntax, "
                "or list the file under tests.exclude.",
                path, error_line, language->name));
        }
    }
    return loosenings;
}

}  // namespace specgate::inline loosening
