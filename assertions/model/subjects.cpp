#include "assertions/model/subjects.h"

#include <algorithm>

#include <fmt/format.h>

#include "assertions/model/accepted_numbers.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions {
namespace {

// The words by which the test calls its subject: those before the comparison, and the facet's.
std::string wording_of(const Assertion& assertion) {
    const std::string_view line = assertion.line.text;
    return fmt::format("{} {}", facet_of(assertion.claim.subject),
                       line.substr(0, line.find_first_of("\"'#")));
}

}  // namespace

bool is_about_status(const Assertion& assertion) {
    const Claim& claim = assertion.claim;
    if (!is_numeric(claim)) {
        return false;
    }
    const double limit = upper_limit_of(claim).value_or(100);
    if (limit < 100 || limit > 600) {
        return false;
    }
    if (is_operation(claim.subject, op::status)) {
        return true;
    }
    // A wrapper that we cannot read may return the status alone, or first in a tuple.
    const Term& whole = is_item(claim.subject) ? claim.subject->operands[0] : claim.subject;
    const bool is_answer = is_request(whole) || is_call(whole);
    return is_answer && has_word(wording_of(assertion), "status code");
}

bool is_about_time(const Assertion& assertion) {
    const Term& subject = assertion.claim.subject;
    if (!subject || is_operation(subject, op::length) || is_operation(subject, op::status)) {
        return false;
    }
    const bool is_body_field =
        is_item(subject) && is_string(subject->operands[1]) && is_request(source_of(subject));
    const std::string wording = wording_of(assertion);
    const bool is_named_so = has_word(wording, "latency latencies elapsed took ms") ||
                             (has_word(wording, "response") && has_word(wording, "time"));
    return holds_operation(subject, op::duration) ||
           (is_named_so && !is_body_field && !has_word(wording, "count size bytes"));
}

std::optional<double> time_unit_of(const Assertion& assertion) {
    if (is_operation(assertion.claim.subject, op::duration)) {
        return 1000;
    }
    const std::string wording = wording_of(assertion);
    if (has_word(wording, "ms millis milliseconds")) {
        return 1;
    }
    return has_word(wording, "s sec secs seconds") ? std::optional(1000.0) : std::nullopt;
}

std::string facet_of(const Term& subject) {
    if (!subject) {
        return "";
    }
    const Terms& operands = subject->operands;
    switch (subject->form) {
        case Form::call: return facet_of(operands[0]);
        case Form::item:
            return is_string(operands[1])
                       ? operands[1]->text
                       : fmt::format("{} {}", facet_of(operands[0]), operands[1]->number);
        case Form::operation:
            if (operands.empty() || subject->text == op::status || subject->text == op::duration) {
                return subject->text;
            }
            if (subject->text == op::choice) {
                return facet_of(operands[operands[1]->literal ? 2 : 1]);
            }
            return (subject->text == op::length ? "len " : "") + facet_of(operands[0]);
        default: return subject->text.substr(subject->text.rfind('.') + 1);
    }
}

Term source_of(const Term& subject) {
    const Term request = find_part(subject, is_request);
    return request ? request : find_part(subject, [](const Term& part) { return is_call(part); });
}

bool is_substitution(const Term& term) {
    constexpr std::string_view names =
        "replace replacen replaceall replacefirst replaceallstring replaceallstringfunc "
        "replaceallliteralstring replacelineendings regexreplace pregreplace strreplace strtr "
        "subn gsub tr trim trimstart trimend trimleft trimright trimprefix trimsuffix strip lstrip "
        "rstrip ltrim rtrim chomp squish removeprefix removesuffix deleteprefix deletesuffix";
    if (!is_call(term)) {
        return false;
    }
    // With one argument, `sub` subtracts.
    const std::string name = plain_name(facet_of(term));
    return is_listed(name, names) || (name == "sub" && term->operands.size() > 2);
}

bool has_name(const Term& part) {
    return is_name(part) || has_form(part, Form::constant) || is_member(part) || is_keyword(part);
}

bool mentions_any_name(const Term& term, const std::set<std::string>& names) {
    const auto is_named = [&](const Term& part) {
        return has_name(part) && names.contains(part->text);
    };
    return !names.empty() && find_part(term, is_named);
}

}  // namespace specgate::inline assertions
