#include "gate/verdict/compare.h"

#include <algorithm>
#include <map>
#include <set>

#include "gate/verdict/allowances.h"
#include "gate/verdict/buckets.h"
#include "gate/verdict/changed_exit.h"
#include "gate/verdict/dropped_properties.h"
#include "gate/verdict/faulty_runs.h"
#include "gate/verdict/lone_namesakes.h"
#include "gate/verdict/namesake_keys.h"
#include "gate/verdict/pairing.h"
#include "runner/records/evidence.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

constexpr size_t max_retired_lines = 20;

// All of one operation's results on one side.
struct OperationSummary {
    std::string name;
    bool was_accepted = false;
    bool has_failed = false;
    std::vector<Violation> violations;
};

void say_which_namesake(Finding& finding) {
    if (const std::string which = describe(finding.result.occurrence);
        !which.empty() && finding.blocks) {
        finding.reason += (finding.reason.empty() ? "" : "\n") + which;
    }
}

// Adds what each pair of results shows to `found`.
class PairSorter {
public:
    PairSorter(const RunRecord& base, const RunRecord& head, const Policy& policy,
               RunComparison& found)
        : base_(base),
          head_(head),
          policy_(policy),
          found_(found),
          at_base_(summarise(base)),
          at_head_(summarise(head)),
          namesakes_(base, head) {}

    void add(const CheckPair& pair) {
        if (pair.head == nullptr && pair.base->is_suite_test) {
            add_missing_test(*pair.base);
        } else if (pair.head == nullptr) {
            add_missing(*pair.base);
        } else if (is_from_other_edition(pair)) {
            add_uncomparable(pair);
        } else if (pair.base == nullptr) {
            add_classified(stand_in_for(*pair.head), *pair.head);
        } else {
            add_classified(*pair.base, *pair.head);
        }
    }

    void note_retired_tests() {
        if (const size_t count = retired_.size(); count > 0) {
            retired_.resize(std::min(count, max_retired_lines));
            found_.notes.push_back("head rightly lacks " + count_of(count, "test") + "\n" +
                                   join(retired_, "\n"));
        }
    }

private:
    using Summaries = std::map<std::pair<std::string, std::string>, OperationSummary>;

    static Summaries::key_type key_of(const Result& result) {
        return {result.source, shape_at_base(result)};
    }

    static Summaries summarise(const RunRecord& record) {
        Summaries summaries;
        for (const Result& result : record.results) {
            if (!result.case_name.empty()) {
                OperationSummary& summary = summaries[key_of(result)];
                summary.name = result.operation;
                summary.was_accepted = summary.was_accepted || was_accepted(result);
                summary.has_failed = summary.has_failed || has_failed(result);
                std::ranges::copy(result.violations, std::back_inserter(summary.violations));
            }
        }
        return summaries;
    }

    // Whether a spec change may explain why the sides have different cases.
    bool is_from_changed_spec(const Result& result) const {
        const Source* before = find_source(base_, result.source);
        const Source* after = find_source(head_, result.source);
        return !result.case_name.empty() && before != nullptr && after != nullptr &&
               !after->is_partial && before->spec_digest != after->spec_digest;
    }

    // A record of an earlier release lacks cases that this one generates, has run some that this
    // one holds back, and has passed some whose answer it could not check.
    bool is_from_other_edition(const CheckPair& pair) const {
        const Result& head = *pair.head;
        const Source* before = find_source(base_, head.source);
        const Source* after = find_source(head_, head.source);
        const bool is_older = before != nullptr && after != nullptr &&
                              !before->spec_digest.empty() && before->edition < after->edition;
        const bool went_unchecked =
            pair.base != nullptr && pair.base->status == Status::passed && !pair.base->note.empty();
        const bool is_held_back =
            head.status == Status::skipped && (was_held_back(head) || went_unchecked);
        return is_older && (pair.base == nullptr ? at_base_.contains(key_of(head)) : is_held_back);
    }

    void add_uncomparable(const CheckPair& pair) {
        const Result& head = *pair.head;
        if (!has_failed(head)) {
            return;
        }
        const Result siblings{.status = Status::failed,
                              .violations = at_base_.at(key_of(head)).violations};
        if (added_violations(siblings, head).empty()) {
            add_classified(siblings, head);
        } else if (unknown_.insert(head.operation).second) {
            found_.inconclusive.push_back(head.id +
                                          " fails, and base was recorded by a version of "
                                          "specgate that had no such case; record base again");
        }
    }

    // A new case of a red operation is not a new failure if it shows only what the others did.
    Result stand_in_for(const Result& head) const {
        if (const Result* merged = namesakes_.find_merged(head)) {
            return *merged;
        }
        const auto siblings = at_base_.find(key_of(head));
        if (!has_failed(head) || !is_from_changed_spec(head) || siblings == at_base_.end() ||
            !siblings->second.has_failed) {
            return {};
        }
        return {.status = Status::failed, .violations = siblings->second.violations};
    }

    void add_classified(const Result& base, const Result& head) {
        if (auto finding = classify(base, head, policy_)) {
            found_.findings.push_back(std::move(*finding));
        }
    }

    void add_missing_test(const Result& base) {
        const Source* source = find_source(head_, base.source);
        if (base.status == Status::skipped || (source != nullptr && !source->aborted.empty()) ||
            namesakes_.is_accounted_for(base)) {
            return;
        }
        if (base.is_retired) {
            retired_.push_back(base.id + ": " + base.note);
        } else if (is_suite_error(base) && source != nullptr) {
            found_.findings.push_back({Bucket::fixed, false, base, "head has no such error"});
        } else {
            add_missing(base);
        }
    }

    void add_missing(const Result& base) {
        if (base.status == Status::skipped) {
            return;
        }
        const auto siblings = at_head_.find(key_of(base));
        const bool has_operation = siblings != at_head_.end();
        if (!is_from_changed_spec(base)) {
            found_.findings.push_back(
                {Bucket::vanished, true, base, "ran at base, and is missing at head"});
        } else if (has_operation && was_accepted(base) && !siblings->second.was_accepted &&
                   !siblings->second.has_failed) {
            found_.findings.push_back(
                {Bucket::vanished, true, base,
                 "is gone from the spec, and head accepts no other case of the operation"});
        } else {
            found_.dropped.push_back({base, has_operation ? siblings->second.name : ""});
        }
    }

    const RunRecord& base_;
    const RunRecord& head_;
    const Policy& policy_;
    RunComparison& found_;
    Summaries at_base_;
    Summaries at_head_;
    LoneNamesakes namesakes_;
    std::set<std::string> unknown_;
    std::vector<std::string> retired_;
};

}  // namespace

void rename_source(RunRecord& record, const std::string& from, const std::string& to) {
    for (Result& result : record.results) {
        result.source = result.source == from ? to : result.source;
    }
    for (Source& source : record.sources) {
        source.name = source.name == from ? to : source.name;
    }
}

RunComparison compare_runs(const RunRecord& base, const RunRecord& head, const Policy& policy) {
    if (base.sources.size() == 1 && head.sources.size() == 1 &&
        base.sources[0].name != head.sources[0].name) {
        RunRecord renamed = base;
        rename_source(renamed, base.sources[0].name, head.sources[0].name);
        return compare_runs(renamed, head, policy);
    }
    auto [found, unusable] = find_faulty_runs(base, head, policy);
    PairSorter sorter(base, head, policy, found);
    const std::vector<CheckPair> pairs = pair_checks(base, head);
    for (const CheckPair& pair : pairs) {
        if (!unusable.contains((pair.head != nullptr ? pair.head : pair.base)->source)) {
            sorter.add(pair);
        }
    }
    sorter.note_retired_tests();
    add_dropped_properties(find_dropped_properties(base, head), found.findings);
    make_allowances(base, head, pairs, found.findings);
    std::ranges::move(find_changed_exits(base, head, found.findings),
                      std::back_inserter(found.findings));
    std::ranges::for_each(found.findings, say_which_namesake);

    for (const Source& source : head.sources) {
        for (const std::string& note : source.notes) {
            found.notes.push_back(prefix_for(source) + "at head, " + note);
        }
        const std::string lack = find_lack_of_proof(head.results, source.name);
        if (!lack.empty() && source.aborted.empty() && !unusable.contains(source.name)) {
            found.inconclusive.push_back(prefix_for(source) + "at head, " + lack);
        }
    }
    return std::move(found);
}

}  // namespace specgate::inline gate
