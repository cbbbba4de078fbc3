#include "contracts/cases/case_list.h"

#include <fmt/format.h>

#include "contracts/cases/suite.h"
#include "contracts/checks/check_request.h"

namespace specgate::inline contracts {
namespace {

// The evaluator may name the alternatives as a whole, or a keyword of the same meaning.
bool is_about(const Flaw& flaw, const std::string& keyword) {
    const std::string& found = flaw.keyword;
    const bool is_choice = keyword == "type" || keyword == "enum" || keyword == "required";
    return found == keyword || (keyword == "enum" && found == "const") ||
           (keyword == "additionalProperties" && found == "unevaluatedProperties") ||
           (is_choice && (found == "anyOf" || found == "oneOf" || found == "discriminator"));
}

void note_inputs(Case& made) {
    if (made.inputs_digest == 0 && !is_safe_method(made.operation->method)) {
        made.inputs_digest = digest_of(made.inputs);
    }
}

}  // namespace

CaseList::CaseList(const ContractSuite& suite, const Operation& operation)
    : suite_(suite), operation_(operation), fixed_(suite.fixed_values(operation)) {}

void CaseList::add(Case made) {
    made.operation = &operation_;
    note_inputs(made);
    if (const int count = ++name_counts_[made.name]; count > 1) {
        made.name += fmt::format(" ({})", count);
    }
    cases_.push_back(std::move(made));
}

bool CaseList::propose(Case made) {
    made.operation = &operation_;
    note_inputs(made);
    made.inputs = suite_.personalised(made, std::move(made.inputs));
    try {
        made.request = build_request(operation_, made.inputs, made.damage);
    } catch (const Error&) {
        return false;
    }
    const RequestCheck read = check_request(operation_, *made.request);
    Expectation& expected = made.expectation;
    // How a value is written as XML is partly our guess.
    expected.is_described = expected.is_described && !read.has_loose_encoding;
    if (expected.aim == Aim::refusal) {
        if (read.flaws.size() != 1 || !is_about(read.flaws[0], expected.keyword)) {
            return false;
        }
        expected.place = read.flaws[0].place;
        expected.point = read.flaws[0].message;
        expected.position = read.flaws[0].position;
    } else if (!read.flaws.empty()) {
        return false;
    }
    add(std::move(made));
    return true;
}

}  // namespace specgate::inline contracts
