#include "loosening/find_loosenings.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "assertions/language_table.h"
#include "loosening/cover/cover.h"
#include "loosening/settings/weaker_settings.h"
#include "loosening/snapshots/weaker_snapshots.h"
#include "loosening/tests/census.h"
#include "loosening/tests/diagnosis.h"
#include "loosening/tests/edited_line.h"
#include "loosening/tests/extent.h"
#include "loosening/tests/matching.h"
#include "loosening/tests/notes.h"
#include "loosening/tests/patience.h"
#include "loosening/tests/unread_files.h"
#include "support/parallel.h"

namespace specgate::inline loosening {
namespace {

// One finding for one cause, however many assertions it weakens.
using Cause = std::tuple<std::string, int, Kind>;
using Findings = std::map<Cause, Loosening>;

Loosening describe(const AssertionMatch& match, const Diagnosis& diagnosis, const Cover& cover) {
    Loosening loosening = loosening_of(diagnosis);
    loosening.test = (match.successor != nullptr ? match.successor : match.test)->name;
    loosening.covered = cover.covered;
    loosening.cover = cover.sentence;
    loosening.cover_position = cover.position;
    loosening.would_cover = cover.remedy;
    loosening.extent = extent_of(match, diagnosis);
    return loosening;
}

// A cause is covered only if everything that it weakens is.
void add(Findings& findings, const Loosening& loosening) {
    const Cause cause{loosening.position.file, loosening.position.line, loosening.kind};
    Loosening& finding = findings.emplace(cause, loosening).first->second;
    const bool has_one_test = finding.test == loosening.test;
    std::string extent = std::move(finding.extent.append(loosening.extent));
    if (finding.covered && !loosening.covered) {
        finding = loosening;
    }
    finding.extent = std::move(extent);
    if (!has_one_test) {
        finding.test.clear();
    }
}

void add_note(LooseningReport& report, const std::optional<std::string>& note) {
    if (note && std::ranges::find(report.notes, *note) == report.notes.end()) {
        report.notes.push_back(*note);
    }
}

void compare(const SuiteChange& suites, const std::vector<ApiChange>& apis, Findings& findings,
             LooseningReport& report) {
    const Matching matching = match_assertions(suites, apis);
    std::ranges::move(find_departed_tests(suites, matching.heirs),
                      std::back_inserter(report.departed_tests));
    for (const AssertionMatch& match : matching.matches) {
        if (const std::optional<Diagnosis> diagnosis = diagnose(match, suites)) {
            add(findings, describe(match, *diagnosis, find_cover(match, diagnosis->kind, apis)));
        } else if (const std::optional<Cover> cover = find_cover_of_new_value(match, apis)) {
            const Diagnosis edit{Kind::value_changed, match.before->line, match.after->line};
            add(findings, describe(match, edit, *cover));
        } else {
            add_note(report, note_on(match));
        }
    }
    for (const AssertionMatch& match : find_longer_waits(matching.successors)) {
        const EditedLine edit = find_edited_line(*match.before, *match.after);
        const Diagnosis diagnosis{Kind::timeout_raised, edit.before, edit.after};
        // A timeout is a bound on a time, and the spec covers it as it would any other.
        add(findings, describe(match, diagnosis, find_cover(match, Kind::threshold_widened, apis)));
    }
    for (const Diagnosis& focus : find_new_focuses(suites)) {
        add(findings, loosening_of(focus));
    }
    for (const Test& test : suites.head.tests) {
        if (test.is_partly_read) {
            add_note(report, fmt::format("{}:{}: {} is too large to follow into all of its helpers",
                                         test.line.file, test.line.number, test.name));
        }
    }
}

std::vector<SuiteChange> read_each_language(const TreeChange& change, const TestFiles& test_files) {
    std::vector<SuiteChange> suites(languages().size());
    for_each_index(suites.size(), [&](size_t index) {
        suites[index] = read_tests_in(languages()[index], change, test_files);
    });
    return suites;
}

}  // namespace

LooseningReport find_loosenings(const TreeChange& change, const TestFiles& test_files,
                                const std::vector<ApiChange>& apis) {
    LooseningReport report;
    Findings findings;
    UnreadFiles unread = find_files_without_adapter(change, test_files);
    for (SuiteChange& suites : read_each_language(change, test_files)) {
        report.assertions.before += count_assertions(suites.base);
        report.assertions.after += count_assertions(suites.head);
        // What a broken file seems to have lost would only bury the real problem.
        std::erase_if(suites.base.tests,
                      [&](const Test& test) { return suites.unparsed.contains(test.file); });
        unread.merge(suites.unparsed);
        compare(suites, apis, findings, report);
    }
    for (const Loosening& loosening : check_unread_files(unread, change, test_files, report)) {
        add(findings, loosening);
    }
    for (const auto& [cause, loosening] : findings) {
        report.loosenings.push_back(loosening);
    }
    add_weaker_snapshots(change, test_files, apis, report);
    add_weaker_settings(change, test_files, report);
    std::ranges::stable_sort(report.loosenings, {}, [](const Loosening& loosening) {
        return std::tie(loosening.position.file, loosening.position.line);
    });
    return report;
}

}  // namespace specgate::inline loosening
