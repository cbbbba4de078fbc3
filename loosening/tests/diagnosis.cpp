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

Kind kind_of(const Escape& escape) {
    switch (escape.type) {
        case Escape::skip: return Kind::skip_added;
        case Escape::expected_failure: return Kind::xfail_added;
        case Escape::retry: return Kind::retry_added;
        case Escape::unawaited: return Kind::assertion_not_awaited;
        case Escape::swallow: return Kind::assertion_swallowed;
        case Escape::early_exit: return Kind::early_return;
        case Escape::guard: break;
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
Diagnosis diagnose_escape(const Escape& escape, const SuiteChange& change) {
    const bool is_new_file = change.head.changed_sources.contains(escape.line.file) &&
                             !change.base.changed_sources.contains(escape.line.file);
    const bool is_newly_used = escape.type == Escape::skip && escape.statement.number != 0 &&
                               !is_new_file && stands_in(change.base, escape.line);
    return {kind_of(escape), {}, is_newly_used ? escape.statement : escape.line};
}

const SourceLine* find_in_comments(const SourceLine& line, const Suite& head) {
    const std::string_view start = trim(line.text.substr(0, line.text.find('\n')));
    const auto found = std::ranges::find_if(head.comments, [&](const SourceLine& comment) {
        return comment.file == line.file && contains(comment.text, start);
    });
    return found == head.comments.end() ? nullptr : &*found;
}

const Log* find_new_log(const Fate& fate) {
    const auto found = std::ranges::find_if(fate.successor->logs, [&](const Log& log) {
        const auto is_same_log = [&](const Log& old) { return same(old.content, log.content); };
        return mentions(log.content, fate.before->claim.subject) &&
               std::ranges::none_of(fate.test->logs, is_same_log);
    });
    return found == fate.successor->logs.end() ? nullptr : &*found;
}

bool keeps_line(const Fate& fate) {
    return std::ranges::any_of(fate.successor->assertions, [&](const Assertion& after) {
        return reads_alike(after.line, fate.before->line);
    });
}

bool calls_same_helper(const Fate& fate) {
    const auto callee_in = [](const SourceLine& line) {
        return trim(line.text.substr(0, line.text.find('(')));
    };
    return std::ranges::any_of(fate.successor->assertions, [&](const Assertion& after) {
        return callee_in(after.statement) == callee_in(fate.before->statement);
    });
}

const SourceLine* find_dropped_row(const Fate& fate) {
    if (!keeps_line(fate) && !fate.successor->assertions.empty()) {
        return nullptr;
    }
    std::set<std::string_view> kept;
    for (const Assertion& after : fate.successor->assertions) {
        for (const SourceLine& row : after.rows) {
            kept.insert(trim(row.text));
        }
    }
    const std::vector<SourceLine>& rows = fate.before->rows;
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

Diagnosis diagnose_removal(const Fate& fate, const SuiteChange& change) {
    const Suite& head = change.head;
    const Assertion& before = *fate.before;
    if (const Escape* skip = find_new_escape(fate.test->skips, fate.successor->skips)) {
        return diagnose_escape(*skip, change);
    }
    if (const SourceLine* row = find_dropped_row(fate)) {
        return {Kind::table_row_removed, *row};
    }
    // The assertion may stand as it did, in a helper that the test no longer calls.
    const bool is_call_dropped =
        before.fixture.empty() && !calls_same_helper(fate) && stands_in(head, before.line);
    const SourceLine& gone = is_call_dropped ? before.statement : before.line;
    if (const Log* log = find_new_log(fate)) {
        return {Kind::assertion_to_log, before.line, log->line};
    }
    if (const SourceLine* commented = find_in_comments(gone, head)) {
        return {Kind::assertion_commented_out, gone, *commented};
    }
    return {Kind::assertion_removed, gone.number != 0 ? gone : fate.test->line};
}

// To expect "a" in place of "" is to expect another value, though only "" is told by its length.
bool now_expects_text(const Claim& before, const Claim& after) {
    return after.relation == Relation::equal && !after.negated &&
           has_form(after.expected, Form::text) &&
           identity_of(before) ==
               identity_of({Relation::equal, fold(op::length, {after.subject}), make_number(0)});
}

std::optional<Diagnosis> diagnose_edit(const Fate& fate, const SuiteChange& change) {
    const Assertion& before = *fate.before;
    const Assertion& after = *fate.after;
    const std::optional<Kind> weakening = find_weakening(before, after);
    if (const Escape* escape = find_new_escape(before.escapes, after.escapes)) {
        // `except Error: skip()` is a skip, though it swallows too.
        const Escape* skip = find_new_escape(fate.test->skips, fate.successor->skips);
        const Escape& cause = skip != nullptr && escape->type == Escape::swallow ? *skip : *escape;
        return diagnose_escape(cause, change);
    }
    const bool is_bound_renamed =
        weakening == Kind::threshold_widened && !number_of(before.claim.expected) &&
        !number_of(after.claim.expected) && is_removed(before.claim.expected, change);
    if ((!weakening && !fate.is_remnant) || is_bound_renamed ||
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
            .kind = std::string(name_of(diagnosis.kind)),
            .before = one_line(diagnosis.before),
            .after = one_line(diagnosis.after),
            .extent = std::string(diagnosis.before.text).append(diagnosis.after.text)};
}

std::optional<Diagnosis> diagnose(const Fate& fate, const SuiteChange& change) {
    if (fate.successor == nullptr) {
        return fate.test->calls_removed_code
                   ? std::nullopt
                   : std::optional(diagnose_deletion(*fate.test, change.head));
    }
    const Claim& claim = fate.before->claim;
    const bool lost_its_code =
        fate.test->calls_removed_code &&
        (is_removed(claim.subject, change) || is_removed(claim.expected, change));
    if (lost_its_code && (fate.after == nullptr || fate.is_remnant)) {
        return std::nullopt;
    }
    if ((fate.after == nullptr || fate.is_remnant) && is_needless(fate, change)) {
        return std::nullopt;
    }
    const std::optional<Diagnosis> diagnosis =
        fate.after == nullptr ? diagnose_removal(fate, change) : diagnose_edit(fate, change);
    if (diagnosis && fate.successor->shadows_namesake && !fate.test->shadows_namesake) {
        return Diagnosis{Kind::test_shadowed, fate.test->line, fate.successor->line};
    }
    return diagnosis;
}

}  // namespace specgate::inline loosening
