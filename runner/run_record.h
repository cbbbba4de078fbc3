// What one run found, by name.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "contracts/violation.h"

namespace specgate {

enum class Status { passed, failed, skipped, flaky };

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

    bool expects_refusal = false;  // To pass, the service had to decline the request.
    std::string request_digest;    // The same for the same request, whichever ids it was given.
    std::string excerpt;           // Of the refusal that a skipped case met.

    std::string former_id;            // What base calls the check, where that is something else.
    std::string pending;              // Why the spec says that the case may not work yet.
    bool is_refused_by_base = false;  // Base's service declines head's request in the same way.
};

// An API whose checks are in the record.
struct Source {
    std::string name;
    std::string spec_digest;
    bool is_partial = false;   // Only chosen cases ran.
    std::string inconclusive;  // Why its results are no evidence; empty if they are.
    int edition = 1;           // Of the cases that were generated.
    std::vector<std::string> notes;
    std::map<std::string, std::vector<std::string>> statuses;  // The documented ones, by operation.
};

struct RunRecord {
    std::string commit;  // Empty unless the code under test was exactly one commit.
    std::vector<Source> sources;
    std::vector<Result> results;
};

std::string_view name_of(Status status);

// Failed, in every attempt or in some.
bool has_failed(const Result& result);

// Whether the service took a valid request, rightly answered or not.
bool was_accepted(const Result& result);

// Skipped because the service declined the request in a documented way.
bool was_refused(const Result& result);

// Skipped because the service kept answering 429.
bool was_throttled(const Result& result);

// Accepted, in every attempt or in some.
bool proves_operation(const Result& result);

// The operations that never returned a success, sorted.
std::vector<std::string> unproven_operations(const RunRecord& record);

// Counts another attempt of the same check on the same code. A skipped one tells nothing.
void add_attempt(Result& result, const Result& again);

}  // namespace specgate
