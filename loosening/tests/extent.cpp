#include "loosening/tests/extent.h"

#include <fmt/core.h>

#include "support/text.h"

namespace specgate::inline loosening {
namespace {

// A constant counts by its name when terms are compared, but here its value does.
std::string values_in(const Term& term) {
    if (!term) {
        return "";
    }
    std::string text = fmt::format("{} {}(", term->text, term->number);
    for (const Term& operand : term->operands) {
        text += is_request(term) ? "" : values_in(operand);
    }
    return text + ")";
}

std::string values_in(const Claim& claim) {
    std::string text =
        fmt::format("{} {} {} {} {}", static_cast<int>(claim.relation), claim.negated,
                    claim.tolerance, values_in(claim.subject), values_in(claim.expected));
    for (const Claim& part : claim.parts) {
        text += values_in(part);
    }
    return text;
}

std::string all_of_assertion(const Assertion* assertion) {
    if (assertion == nullptr) {
        return "none";
    }
    std::string text = values_in(assertion->claim);
    for (const Bypass& bypass : assertion->bypasses) {
        text += fmt::format(" unless {} {}", trim(bypass.line.text), values_in(bypass.when));
    }
    for (const SourceLine& row : assertion->rows) {
        text += fmt::format(" for {}", trim(row.text));
    }
    return text;
}

}  // namespace

std::string extent_of(const AssertionMatch& match, const Diagnosis& diagnosis) {
    return fmt::format("{} {} {}: {} {} -> {} {}\n", match.test->file, match.test->group,
                       match.test->name, trim(diagnosis.before.text),
                       all_of_assertion(match.before), trim(diagnosis.after.text),
                       all_of_assertion(match.after));
}

}  // namespace specgate::inline loosening
