#include "loosening/find_loosenings.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "assertions/interpreter/adapter.h"
#include "assertions/language_table.h"
#include "assertions/model/lists.h"
#include "loosening/cover/cover.h"
#include "loosening/judge_matches.h"
#include "loosening/settings/weaker_settings.h"
#include "loosening/shortcuts/shortcuts.h"
#include "loosening/snapshots/weaker_snapshots.h"
#include "loosening/tests/diagnosis.h"
#include "loosening/tests/line_check.h"
#include "loosening/tests/matching.h"
#include "loosening/tests/weakening.h"
#include "support/parallel.h"

namespace specgate::inline loosening {
namespace {

// One finding for one cause, however many assertions it weakens.
using Cause = std::tuple<std::string, int, Kind>;
using Findings = std::map<Cause, Loosening>;

// A cause is covered only if everything that it weakens is.
void add(Findings& findings, Loosening loosening, const Cover& cover = {}) {
    loosening.cover = cover;
    const Cause cause{loosening.position.file, loosening.position.line, loosening.kind};
    Loosening& finding = findings.emplace(cause, loosening).first->second;
    const bool has_one_test = finding.test == loosening.test;
    std::string extent = std::move(finding.extent.append(loosening.extent));
    if (finding.cover.covered && !cover.covered) {
        finding = loosening;
    }
    finding.extent = std::move(extent);
    append(finding.cover.removals, cover.removals);
    if (!has_one_test) {
        finding.test.clear();
    }
}

// What can be learnt of one language's tests without a look at any other language.
struct Reading {
    SuiteChange suites;
    size_t assertions_before = 0;
    Successors successors;  // Point into the suites.
    std::vector<Loosening> shortcuts;
};

void read_language(const TreeChange& change, const Language& language, Reading& into) {
    into.suites = reading::read_suites(change, language, reading::Extent::affected_tests);
    into.assertions_before = count_assertions(into.suites.base);
    // A test that no longer parses would seem to be gone; it gets the line check.
    std::erase_if(into.suites.base.tests, std::mem_fn(&Test::is_garbled));
    into.successors = find_successors(into.suites.base, into.suites.head);
    into.shortcuts = find_shortcuts(change, language, into.suites, into.successors);
}

void add_note(LooseningReport& report, const std::optional<std::string>& note) {
    if (note && std::ranges::find(report.notes, *note) == report.notes.end()) {
        report.notes.push_back(*note);
    }
}

void compare(const SuiteChange& suites, const Successors& successors, const ApiChanges& apis,
             ProductionChange& production, Findings& findings, LooseningReport& report) {
    Judgement judgement = judge_matches(suites, successors, apis, production);
    const Matching& matching = judgement.matching;
    append(report.departed_tests, std::move(judgement.departed_tests));
    append(report.changed_expectations, std::move(judgement.changed_expectations));
    for (const Loosening& loosening : judgement.loosenings) {
        add(findings, loosening, loosening.cover);
    }
    for (const std::string& note : judgement.notes) {
        add_note(report, note);
    }
    for (const AssertionMatch& match : find_longer_waits(matching.successors)) {
        const EditedLine edit = find_edited_line(*match.before, *match.after);
        const Diagnosis diagnosis{Kind::timeout_raised, edit.before, edit.after};
        // A timeout is a bound on a time, and the spec covers it as it would any other.
        const Cover cover = find_cover(match, Kind::threshold_widened, apis);
        add(findings, loosening_of(diagnosis, match), cover);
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

// For what the comparison of lines finds, which knows a check only by its text.
void add_unless_subject_is_gone(const Loosening& loosening, ProductionChange& production,
                                Findings& findings, LooseningReport& report) {
    const Position& position = loosening.position;
    const Reason reason =
        loosening.kind == Kind::assertion_removed
            ? production.find_lost_subject({position.file, position.line, loosening.before})
            : std::nullopt;
    if (reason) {
        report.changed_expectations.push_back(
            {position, {position.file, "", ""}, loosening.before, "", *reason, {}});
    } else {
        add(findings, loosening);
    }
}

}  // namespace

LooseningReport find_loosenings(const TreeChange& change, const ApiChanges& apis,
                                const FileHistory& history) {
    LooseningReport report;
    ProductionChange production(change, history);
    Findings findings;
    UnreadFiles unread = find_files_without_adapter(change);
    std::vector<Reading> readings(languages().size());
    for_each_index(readings.size(),
                   [&](size_t at) { read_language(change, languages()[at], readings[at]); });
    std::vector<Loosening> shortcuts;
    TagChange tags;
    for (Reading& one : readings) {
        report.assertions.before += one.assertions_before;
        report.assertions.after += count_assertions(one.suites.head);
        unread.merge(one.suites.unparsed);
        compare(one.suites, one.successors, apis, production, findings, report);
        tags.add(one.suites.head, one.successors);
        append(shortcuts, std::move(one.shortcuts));
    }
    for (const Loosening& loosening : check_unread_files(unread, change, report)) {
        add_unless_subject_is_gone(loosening, production, findings, report);
    }
    report.loosenings = transformed(findings, &Findings::value_type::second);
    add_weaker_snapshots(change, apis, report);
    add_weaker_settings(change, tags, report);
    add_shortcuts(std::move(shortcuts), report);
    const auto place_of = [](const auto& one) {
        return std::tie(one.position.file, one.position.line);
    };
    std::ranges::stable_sort(report.loosenings, {}, place_of);
    std::ranges::stable_sort(report.changed_expectations, {}, place_of);
    // Syntax trees take a while to free.
    for_each_index(readings.size(), [&](size_t at) { readings[at] = {}; });
    return report;
}

}  // namespace specgate::inline loosening
