// What one run found, by name.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "contracts/checks/violation.h"
#include "runner/records/sent_objects.h"
#include "runner/records/shard.h"
#include "runner/records/waivers.h"

namespace specgate::inline runner {

enum class Status { passed, failed, skipped, flaky };

// How a suite's test failed in one attempt.
struct FailureSignature {
    std::string text;                     // What its failures say, with volatile values masked.
    std::vector<std::string> assertions;  // The lines of the test's source at which they arose.
    std::vector<std::string> callers;     // The functions of the test's file in which they did.

    bool operator==(const FailureSignature&) const = default;
};

// What tells a suite's test from others of exactly its name. A test without any has none of this.
struct Occurrence {
    std::string project;  // Such as a browser or a target framework.
    std::string report;   // The file that lists it.
    int index = 0;        // Among those of its name in that project and file, from 1.
    int count = 0;        // Of those.
};

struct Result {
    std::string id;
    std::string source;
    std::string operation;  // Empty where the check concerns none.
    std::string case_name;  // Empty unless the check is generated.
    Status status = Status::skipped;
    std::vector<Violation> violations;

    int response_status = 0;  // 0 where there was no response.
    int attempts = 1;
    std::string note;                // Why it was skipped, or what went unchecked.
    std::string curl;                // One command to a line.
    std::vector<Violation> excused;  // What an earlier spec would have held against the response.

    std::string request_digest;  // The same for the same request, whichever ids it was given.
    std::string excerpt;         // Of the refusal that a valid or a skipped case met.

    std::string former_id;  // What base calls the check, where that is something else.
    std::string pending;    // Why the spec says that the case may not work yet.

    // The flags stand together, so that a million results waste no room between them.
    bool expects_refusal = false;     // To pass, the service had to decline the request.
    bool is_refused_by_base = false;  // Base's service declines head's request in the same way.
    bool is_suite_test = false;       // It comes from another runner's report.
    bool is_edited = false;           // The change touches the test's source.
    bool has_flaked_before = false;   // The target branch's history shows the same flake.
    bool is_retired = false;          // Head rightly lacks it; `note` says why.
    bool has_rewritten_assertion = false;  // The change edits the line at which base fails.

    std::uint64_t name_digest = 0;  // Of the test's exact name and file, where its id omits any.
    Occurrence occurrence;
    std::vector<FailureSignature> signatures;  // One for each attempt that failed.
};

// An API or a suite whose checks are in the record.
struct Source {
    std::string name;
    std::string spec_digest;
    bool is_partial = false;   // Only chosen cases ran.
    std::string inconclusive;  // Why its results are no evidence; empty if they are.
    int edition = 1;           // Of the cases that were generated.
    std::vector<std::string> notes;
    std::map<std::string, std::vector<std::string>> statuses;  // The documented ones, by operation.

    bool is_suite = false;
    std::string aborted;  // Why it says nothing of the tests that it lacks; its failures count.
    Shard shard;
    std::optional<int> exit_code;  // Of a suite's `run`, where we ran it.

    // Why base's checkout may be to blame for its results, which then excuse nothing.
    std::string doubt;

    SentObjects objects;          // Empty in a record of an earlier release.
    std::vector<Waiver> waivers;  // Those of the config that it ran with.
};

struct RunRecord {
    std::string commit;  // Empty unless the code under test was exactly one commit.
    std::vector<Source> sources;
    std::vector<Result> results;
};

std::string_view name_of(Status status);
std::optional<Status> status_named(std::string_view name);

// Failed, in every attempt or in some.
bool has_failed(const Result& result);

bool shows(const Result& result, const Violation& violation);

// Whether `result` has each violation that `other` has.
bool shows_all_of(const Result& result, const Result& other);

// Whether it took other checks to show any of its violations.
bool has_indirect_violation(const Result& result);

// It stands for a failure around the tests, such as a build's, and is reported only if that fails.
bool is_suite_error(const Result& result);

// Without the " [SOURCE]" that keeps it apart from the ids of other sources.
std::string_view bare_id(const Result& result);

// Whether the service took a valid request, rightly answered or not. A redirect counts only where
// it passed, as it does for an operation that has no other success.
bool was_accepted(const Result& result);

// Skipped because the service declined the request in a documented way.
bool was_refused(const Result& result);

// Skipped because the service kept answering 429.
bool was_throttled(const Result& result);

// Accepted, in every attempt or in some.
bool proves_operation(const Result& result);

// The operations that never returned a success, sorted.
std::vector<std::string> unproven_operations(const RunRecord& record);

std::vector<const Result*> sorted_by_id(const std::vector<Result>& results);

// Null if the record has no such source.
const Source* find_source(const RunRecord& record, const std::string& name);

// Whether it has failed, but only by rules that its source waives.
bool is_waived(const Result& result, const RunRecord& record);

// Whether every source says something about the code.
bool is_evidence(const RunRecord& record);

// Counts another attempt of the same check on the same code. A skipped one tells nothing.
void add_attempt(Result& result, const Result& again);

}  // namespace specgate::inline runner
