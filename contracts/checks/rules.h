// The rules that a check can break, and the public id of each violation.
#pragma once

#include <string>
#include <string_view>

namespace specgate::inline contracts {

enum class Rule {
    // A response of the service.
    server_error,
    undocumented_status,
    refused,
    example_status,
    media_type,
    latency,
    timeout,
    broken_response,
    response_too_large,

    // These end in the keyword that is broken, as in "body-required".
    accepted,
    header,
    body,

    // A write that a later read belies.
    not_created,
    not_stored,
    not_listed,
    not_updated,
    not_kept,
    not_deleted,
    not_put_back,

    // A test in a team's own suite.
    test_failed,
    test_not_run,
    suite_error,

    // A fixture.
    fixture_format,
    fixture_spec,
    fixture_operation,
    fixture_repeated,

    // Any other word in a record. The keyword holds it.
    other,
};

// What the violations of a rule have in common when one fault lies behind them all.
enum class Cause {
    place,    // Their operation, status and place.
    keyword,  // One keyword of a schema, which many operations may share.
    write,    // Their operation, whichever properties show that its write did not last.
};

// The same whenever the fault is the same.
struct ViolationId {
    Rule rule = Rule::other;
    int status = 0;  // Zero where there is no response.
    std::string place;
    std::string keyword;

    bool operator==(const ViolationId&) const = default;
};

// For a schema's keyword, or "missing", "syntax" and the like. They have no status yet.
ViolationId in_body(std::string keyword, std::string place = "");
ViolationId in_header(std::string keyword, std::string place);

// "body-type"
std::string rule_name_of(const ViolationId& id);

// "body-type 200 /items/*/price"
std::string text_of(const ViolationId& id);

// The reverse of text_of. It takes any text, so that a record of another release opens whole.
ViolationId read_violation_id(std::string_view text);

Cause cause_of(Rule rule);

}  // namespace specgate::inline contracts
