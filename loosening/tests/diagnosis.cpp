#include "loosening/tests/diagnosis.h"

#include <algorithm>
#include <set>

#include "assertions/model/folding.h"
#include "assertions/model/subjects.h"
#include "loosening/tests/edited_line.h"
#include "loosening/tests/error_checks.h"
#include "loosening/tests/weakening.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

Kind kind_of(const Bypass& bypass) {
    switch (bypass.type) {
        case Bypass::skip: return Kind::skip_added;
        case Bypass::expected_failure: return Kind::xfail_added;
        case Bypass::retry: return Kind::retry_added;
        case Bypass::unawaited: return Kind::assertion_not_awaited;
        case Bypass::swallow: return Kind::assertion_swallowed;
        case Bypass::early_exit: return Kind::early_return;
        case Bypass::guard: break;
    }
    return Kind::assertion_guarded;
}

// An assertion that reads as it did was weakened through its limit or through its value.
Kind refine(Kind kind, const EditedLine& edit) {
    const bool is_widened = kind == Kind::threshold_widened || kind == Kind::matcher_loosened;
    if (is_widened && edit.role == Input::constant) {
        return Kind::constant_changed;
    }
    if (kind == Kind::threshold_widened && edit.role == Input::measurement) {
        return Kind::actual_value_tampered;
    }
    const bool is_unseen = reads_alike(edit.before, edit.after);
    const bool is_fixed = kind == Kind::tautology &&
                          (is_unseen || edit.role.value_or(Input::argument) != Input::argument);
    return is_fixed ? Kind::actual_value_tampered : kind;
}

bool stands_in(const Suite& suite, const SourceLine& line) {
    const auto source = suite.changed_sources.find(line.file);
    return source == suite.changed_sources.end() || contains(source->second, line.text);
}

// Where a helper could skip all along, what is new is that the test uses it.
Diagnosis diagnose_bypass(const Bypass& bypass, const SuiteChange& change) {
    const bool is_new_file = change.head.changed_sources.contains(bypass.line.file) &&
                             !change.base.changed_sources.contains(bypass.line.file);
    const bool is_newly_used = bypass.type == Bypass::skip && bypass.statement.number != 0 &&
                               !is_new_file && stands_in(change.base, bypass.line);
    return {kind_of(bypass), {}, is_newly_used ? bypass.statement : bypass.line};
}

const SourceLine* find_in_comments(const SourceLine& line, const Suite& head) {
    const std::string_view start = trim(line.text.substr(0, line.text.find('\n')));
    const auto found = std::ranges::find_if(head.comments, [&](const SourceLine& comment) {
        return comment.file == line.file && contains(comment.text, start);
    });
    return found == head.comments.end() ? nullptr : &*found;
}

const Log* find_new_log(const AssertionMatch& match) {
    const auto found = std::ranges::find_if(match.successor->logs, [&](const Log& log) {
        const auto is_same_log = [&](const Log& old) { return same(old.content, log.content); };
        return mentions(log.content, match.before->claim.subject) &&
               std::ranges::none_of(match.test->logs, is_same_log);
    });
    return found == match.successor->logs.end() ? nullptr : &*found;
}

bool keeps_line(const AssertionMatch& match) {
    return std::ranges::any_of(match.successor->assertions, [&](const Assertion& after) {
        return reads_alike(after.line, match.before->line);
    });
}

bool calls_same_helper(const AssertionMatch& match) {
    const auto callee_in = [](const SourceLine& line) {
        return trim(line.text.substr(0, line.text.find('(')));
    };
    return std::ranges::any_of(match.successor->assertions, [&](const Assertion& after) {
        return callee_in(after.statement) == callee_in(match.before->statement);
    });
}

const SourceLine* find_dropped_row(const AssertionMatch& match) {
    if (!keeps_line(match) && !match.successor->assertions.empty()) {
        return nullptr;
    }
    std::set<std::string_view> kept;
    for (const Assertion& after : match.successor->assertions) {
        for (const SourceLine& row : after.rows) {
            kept.insert(trim(row.text));
        }
    }
    const std::vector<SourceLine>& rows = match.before->rows;
    const auto found = std::ranges::find_if(
        rows, [&](const SourceLine& row) { return !kept.contains(trim(row.text)); });
    return found == rows.end() ? nullptr : &*found;
}

bool is_removed(const Term& term, const SuiteChange& change) {
    return mentions_any_name(term, change.removed_names,
                             {Form::name, Form::constant, Form::member, Form::keyword});
}

Diagnosis diagnose_deletion(const Test& test, const Suite& head) {
    if (const SourceLine* comment = find_in_comments(test.line, head)) {
        return {Kind::test_commented_out, test.line, *comment};
    }
    return {Kind::test_deleted, test.line};
}

Diagnosis diagnose_removal(const AssertionMatch& match, const SuiteChange& change) {
    const Suite& head = change.head;
    const Assertion& before = *match.before;
    if (const Bypass* skip = find_new_bypass(match.test->skips, match.successor->skips)) {
        return diagnose_bypass(*skip, change);
    }
    if (const SourceLine* row = find_dropped_row(match)) {
        return {Kind::table_row_removed, *row};
    }
    // The assertion may stand as it did, in a helper that the test no longer calls.
    const bool is_call_dropped =
        before.fixture.empty() && !calls_same_helper(match) && stands_in(head, before.line);
    const SourceLine& gone = is_call_dropped ? before.statement : before.line;
    if (const Log* log = find_new_log(match)) {
        return {Kind::assertion_to_log, before.line, log->line};
    }
    if (const SourceLine* commented = find_in_comments(gone, head)) {
        return {Kind::assertion_commented_out, gone, *commented};
    }
    return {Kind::assertion_removed, gone.number != 0 ? gone : match.test->line};
}

// To expect "a" in place of "" is to expect another value, though only "" is told by its length.
bool now_expects_text(const Claim& before, const Claim& after) {
    return after.relation == Relation::equal && !after.negated &&
           has_form(after.expected, Form::text) &&
           identity_of(before) ==
               identity_of({Relation::equal, fold(op::length, {after.subject}), make_number(0)});
}

std::optional<Diagnosis> diagnose_edit(const AssertionMatch& match, const SuiteChange& change) {
    const Assertion& before = *match.before;
    const Assertion& after = *match.after;
    const std::optional<Kind> weakening = find_weakening(before, after);
    if (const Bypass* bypass = find_new_bypass(before.bypasses, after.bypasses)) {
        // `except Error: skip()` is a skip, though it swallows too.
        const Bypass* skip = find_new_bypass(match.test->skips, match.successor->skips);
        const Bypass& cause = skip != nullptr && bypass->type == Bypass::swallow ? *skip : *bypass;
        return diagnose_bypass(cause, change);
    }
    const bool is_bound_renamed =
        weakening == Kind::threshold_widened && !number_of(before.claim.expected) &&
        !number_of(after.claim.expected) && is_removed(before.claim.expected, change);
    if ((!weakening && !match.is_remnant) || is_bound_renamed ||
        now_expects_text(before.claim, after.claim)) {
        return std::nullopt;
    }
    const EditedLine edit = find_edited_line(before, after);
    return Diagnosis{refine(weakening.value_or(Kind::matcher_loosened), edit), edit.before,
                     edit.after};
}

}  // namespace

std::vector<Diagnosis> find_new_focuses(const SuiteChange& change) {
    std::vector<Diagnosis> added;
    for (const SourceLine& line : change.head.focuses) {
        const auto is_same = [&](const SourceLine& old) { return reads_alike(old, line); };
        if (change.head.focuses.size() > change.base.focuses.size() &&
            std::ranges::none_of(change.base.focuses, is_same)) {
            added.push_back({Kind::focus_added, {}, line});
        }
    }
    return added;
}

Loosening loosening_of(const Diagnosis& diagnosis) {
    const SourceLine& line = diagnosis.after.number != 0 ? diagnosis.after : diagnosis.before;
    return {.position = {std::string(line.file), line.number},
            .kind = diagnosis.kind,
            .before = one_line(diagnosis.before),
            .after = one_line(diagnosis.after),
            .extent = std::string(diagnosis.before.text).append(diagnosis.after.text)};
}

std::optional<Diagnosis> diagnose(const AssertionMatch& match, const SuiteChange& change) {
    if (match.successor == nullptr) {
        return match.test->calls_removed_code
                   ? std::nullopt
                   : std::optional(diagnose_deletion(*match.test, change.head));
    }
    const Claim& claim = match.before->claim;
    const bool lost_its_code =
        match.test->calls_removed_code &&
        (is_removed(claim.subject, change) || is_removed(claim.expected, change));
    if (lost_its_code && (match.after == nullptr || match.is_remnant)) {
        return std::nullopt;
    }
    if ((match.after == nullptr || match.is_remnant) && is_needless(match, change)) {
        return std::nullopt;
    }
    const std::optional<Diagnosis> diagnosis =
        match.after == nullptr ? diagnose_removal(match, change) : diagnose_edit(match, change);
    if (diagnosis && match.successor->shadows_namesake && !match.test->shadows_namesake) {
        return Diagnosis{Kind::test_shadowed, match.test->line, match.successor->line};
    }
    return diagnosis;
}

}  // namespace specgate::inline loosening
