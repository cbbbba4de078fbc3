#include "cli/reports/headline.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "cli/reports/change_report.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

using Counts = std::vector<std::string>;

struct HeadlineParts {
    Counts blocking;
    Counts to_weigh;
    Counts others;
};

size_t how_many(const auto& items, const auto& test) {
    return static_cast<size_t>(std::ranges::count_if(items, test));
}

// "2 tests excused by the spec", or nothing for none.
void add_count(Counts& counts, size_t count, const std::string& noun, const char* rest = "") {
    if (count > 0) {
        counts.push_back(count_of(count, noun) + rest);
    }
}

void count_spec_changes(const Verdict& verdict, HeadlineParts& parts) {
    size_t refused = 0;
    size_t breaking = 0;
    size_t looser = 0;
    size_t harmless = 0;
    for (const ChangeGroup& group : group_changes(verdict.spec_changes, verdict.policy)) {
        if (blocks(*group.front(), verdict.policy)) {
            ++refused;
        } else if (std::ranges::any_of(group, &SpecChange::breaking)) {
            ++breaking;
        } else {
            ++(std::ranges::any_of(group, &SpecChange::loosens_tests) ? looser : harmless);
        }
    }
    add_count(parts.blocking, refused, "refused spec change");
    add_count(parts.to_weigh, breaking, "spec change",
              breaking == 1 ? " breaks clients" : " break clients");
    add_count(parts.to_weigh, looser, "spec change",
              looser == 1 ? " loosens the tests" : " loosen the tests");
    add_count(parts.others, harmless, "harmless spec change");
}

void count_bucket(const Verdict& verdict, Bucket bucket, HeadlineParts& parts) {
    const std::vector<const Finding*> findings = findings_in(verdict, bucket);
    const size_t blocking = how_many(findings, &Finding::blocks);
    const size_t passing = findings.size() - blocking;
    const std::string noun =
        bucket == Bucket::new_failure ? "new failure" : bucket_label(bucket) + " check";
    add_count(parts.blocking, blocking, noun);
    if (bucket == Bucket::excused) {
        add_count(parts.to_weigh, passing, "check", " excused by the spec");
    } else if (is_to_be_weighed(bucket)) {
        add_count(parts.to_weigh, passing, noun);
    } else if (passing > 0) {
        parts.others.push_back(fmt::format("{} {}", passing, bucket_label(bucket)));
    }
}

void count_test_edits(const Verdict& verdict, HeadlineParts& parts) {
    const auto is_blocking = [&](const auto& found) { return blocks(found, verdict.policy); };
    const size_t loosened = how_many(verdict.loosenings, is_blocking);
    const size_t covered = how_many(verdict.loosenings, [&](const Loosening& loosening) {
        return excuse_for(loosening, verdict.policy) == "spec";
    });
    add_count(parts.blocking, loosened, "loosening");
    add_count(parts.to_weigh, covered, "test", " excused by the spec");
    add_count(parts.to_weigh, verdict.loosenings.size() - loosened - covered, "allowed loosening");

    const size_t refused = how_many(verdict.changed_behaviour, is_blocking);
    add_count(parts.blocking, refused, "changed behaviour");
    add_count(parts.to_weigh, verdict.changed_behaviour.size() - refused, "changed behaviour");
    add_count(parts.to_weigh, verdict.unreplayed.size(), "old test", " untried");
}

HeadlineParts parts_of_headline(const Verdict& verdict) {
    HeadlineParts parts;
    count_spec_changes(verdict, parts);
    for (const Bucket bucket : all_buckets) {
        count_bucket(verdict, bucket, parts);
    }
    count_test_edits(verdict, parts);
    const auto is_new = [&](const std::string& name) { return is_new_operation(name, verdict); };
    add_count(parts.to_weigh, how_many(verdict.unproven, is_new), "new operation",
              " never succeeded");
    add_count(parts.to_weigh, verdict.stale_specs.size(), "stale spec");
    return parts;
}

}  // namespace

std::string headline_of(const Verdict& verdict) {
    const HeadlineParts parts = parts_of_headline(verdict);
    std::vector<std::string> clauses;
    if (!parts.blocking.empty()) {
        clauses.push_back(join(parts.blocking, ", "));
    } else if (!verdict.inconclusive.empty()) {
        clauses.emplace_back("this is not a pass");
    } else if (parts.to_weigh.empty()) {
        clauses.emplace_back("nothing blocks");
    }
    if (!parts.to_weigh.empty()) {
        clauses.push_back("to weigh: " + join(parts.to_weigh, ", "));
    }
    clauses.push_back(verdict.checks_run == 0 ? "no checks ran"
                                              : count_of(verdict.checks_run, "check") + " ran");
    return join(clauses, "; ") +
           (parts.others.empty() ? "" : " (" + join(parts.others, ", ") + ")");
}

std::string bucket_label(Bucket bucket) {
    return replace_all(std::string(name_of(bucket)), "_", "-");
}

bool is_to_be_weighed(Bucket bucket) {
    return bucket == Bucket::excused || bucket == Bucket::new_failure ||
           bucket == Bucket::revealed || bucket == Bucket::vanished;
}

bool is_new_operation(const std::string& operation, const Verdict& verdict) {
    return std::ranges::any_of(verdict.spec_changes, [&](const SpecChange& change) {
        return change.rule == "operation-added" && change.operation == operation;
    });
}

}  // namespace specgate::inline cli
