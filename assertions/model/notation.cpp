#include "assertions/model/notation.h"

#include <map>

#include <fmt/format.h>

#include "assertions/model/lists.h"
#include "assertions/model/requests.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions {
namespace {

// For each relation, its words and those of its negation.
const std::map<Relation, std::pair<std::string_view, std::string_view>> relation_words = {
    {Relation::always, {"always", "never"}},
    {Relation::never, {"never", "always"}},
    {Relation::truthy, {"is true", "is false"}},
    {Relation::equal, {"==", "!="}},
    {Relation::below, {"<", ">="}},
    {Relation::at_most, {"<=", ">"}},
    {Relation::near, {"is near", "is not near"}},
    {Relation::contains, {"contains", "lacks"}},
    {Relation::starts_with, {"starts with", "does not start with"}},
    {Relation::ends_with, {"ends with", "does not end with"}},
    {Relation::matches, {"matches", "does not match"}},
    {Relation::instance_of, {"is a", "is not a"}},
    {Relation::raises, {"raises", "does not raise"}},
    {Relation::completes, {"runs to its end", "does not run to its end"}},
};

bool is_infix(const Term& term) {
    return has_form(term, Form::operation) && term->operands.size() == 2 &&
           is_listed(term->text, "+ - * / // % == != < <= > >= in and or");
}

// In brackets where something is to follow it.
std::string operand_notation(const Term& term) {
    return is_infix(term) || is_request(term) ? "(" + notation_of(term) + ")" : notation_of(term);
}

std::string list_notation(std::span<const Term> terms) {
    return join(transformed(terms, [](const Term& term) { return notation_of(term); }), ", ");
}

std::string entry_notation(const Term& entry) {
    return is_pair(entry) ? notation_of(entry->operands[0]) + ": " + notation_of(entry->operands[1])
                          : notation_of(entry);
}

std::string operation_notation(const Term& term) {
    const Terms& operands = term->operands;
    if (is_infix(term)) {
        return fmt::format("{} {} {}", operand_notation(operands[0]), term->text,
                           operand_notation(operands[1]));
    }
    return term->text + "(" + list_notation(operands) + ")";
}

std::string part_notation(const Claim& part) {
    return is_compound(part) ? "(" + notation_of(part) + ")" : notation_of(part);
}

}  // namespace

std::string notation_of(const Term& term) {
    if (!term) {
        return "";
    }
    const std::span<const Term> operands = term->operands;
    const Term first = operands.empty() ? nullptr : operands[0];
    const std::span<const Term> others = operands.subspan(operands.empty() ? 0 : 1);
    switch (term->form) {
        case Form::null: return "null";
        case Form::boolean: return term->number != 0 ? "true" : "false";
        case Form::number: return fmt::format("{}", term->number);
        case Form::text: return fmt::format(R"("{}")", term->text);
        case Form::list: return "[" + list_notation(operands) + "]";
        case Form::map: return "{" + join(transformed(operands, entry_notation), ", ") + "}";
        case Form::name: return term->text;
        case Form::constant: return term->text + " (now " + notation_of(first) + ")";
        case Form::member: return operand_notation(first) + "." + term->text;
        case Form::item: return operand_notation(first) + "[" + list_notation(others) + "]";
        case Form::keyword: return term->text + "=" + notation_of(first);
        case Form::call: return operand_notation(first) + "(" + list_notation(others) + ")";
        case Form::request: return std::string(trim(term->text + " " + template_of(first)));
        case Form::operation: return operation_notation(term);
        case Form::opaque: break;
    }
    return "…";
}

std::string notation_of(const Claim& claim) {
    if (is_compound(claim)) {
        const char* link = claim.relation == Relation::all_of ? " and " : " or ";
        return join(transformed(claim.parts, part_notation), link);
    }
    const auto& [plain, negated] = relation_words.at(claim.relation);
    const std::string text =
        fmt::format("{} {} {}", notation_of(claim.subject), claim.negated ? negated : plain,
                    notation_of(claim.expected));
    return claim.relation == Relation::near ? fmt::format("{} ± {}", text, claim.tolerance)
                                            : std::string(trim(text));
}

}  // namespace specgate::inline assertions
