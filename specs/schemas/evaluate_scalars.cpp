// Types, enumerations, numbers and text.
#include <algorithm>

#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"
#include "specs/schemas/content.h"
#include "specs/schemas/evaluation.h"
#include "specs/schemas/formats.h"
#include "specs/schemas/values.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline specs {
namespace {

std::string instead_of(const Json& value, std::string_view expected) {
    return fmt::format("is {}, expected {}", describe_value(value), expected);
}

}  // namespace

void Evaluation::check_type(Visit& visit) {
    const Schema& schema = visit.schema;
    const auto fits = [&](Type type) { return has_type(visit.value, type); };
    if (schema.types.empty() || std::ranges::any_of(schema.types, fits) ||
        (schema.nullable && visit.value.is_null())) {
        return;
    }
    fail(visit, "type", [&] { return instead_of(visit.value, describe_types(schema.types)); });
}

void Evaluation::check_enumeration(Visit& visit) {
    const Schema& schema = visit.schema;
    const auto equals = [&](const Json& allowed) { return same_value(allowed, visit.value); };
    const auto brief = [](const Json* allowed) { return abbreviate(compact_json(*allowed), 100); };
    if (schema.constant != nullptr && !equals(*schema.constant)) {
        fail(visit, "const", [&] { return instead_of(visit.value, brief(schema.constant)); });
    }
    if (schema.enumeration != nullptr &&
        std::none_of(schema.enumeration->begin(), schema.enumeration->end(), equals)) {
        fail(visit, "enum",
             [&] { return instead_of(visit.value, "one of " + brief(schema.enumeration)); });
    }
}

void Evaluation::check_number(Visit& visit) {
    const Schema& schema = visit.schema;
    const long double number = exact(visit.value);
    const auto expect = [&](std::string_view keyword, const char* relation, const Json* limit) {
        fail(visit, keyword,
             [&] { return instead_of(visit.value, relation + compact_json(*limit)); });
    };
    if (const auto [limit, exclusive] = schema.minimum;
        limit != nullptr && (exclusive ? number <= exact(*limit) : number < exact(*limit))) {
        expect("minimum", exclusive ? "more than " : "at least ", limit);
    }
    if (const auto [limit, exclusive] = schema.maximum;
        limit != nullptr && (exclusive ? number >= exact(*limit) : number > exact(*limit))) {
        expect("maximum", exclusive ? "less than " : "at most ", limit);
    }
    if (schema.multiple_of != nullptr && !is_multiple(visit.value, *schema.multiple_of)) {
        expect("multipleOf", "a multiple of ", schema.multiple_of);
    }
    const bool has_format = rules_.checks_formats && !schema.format.empty();
    const auto range = has_format ? range_of_format(schema.format) : std::nullopt;
    if (range && (number < range->least || number > range->most)) {
        fail(visit, "format", [&] { return instead_of(visit.value, "format " + schema.format); });
    }
}

void Evaluation::check_text(Visit& visit) {
    const Schema& schema = visit.schema;
    const auto& text = visit.value.get_ref<const std::string&>();
    if (schema.length.least > 0 || schema.length.most < text.size()) {
        check_count(visit, character_count(text), schema.length, "Length", "character");
    }
    if (schema.pattern && schema.pattern->flaw().empty()) {
        const std::optional<bool> matches = schema.pattern->search(text);
        if (!matches.value_or(false)) {
            const char* wanted = matches ? "a match for " : "a match within the step limit for ";
            fail(visit, "pattern",
                 [&] { return instead_of(visit.value, wanted + schema.pattern->source()); });
        }
    }
    if (rules_.checks_formats && !schema.format.empty() && !text_has_format(schema.format, text)) {
        fail(visit, "format", [&] { return instead_of(visit.value, "format " + schema.format); });
    }
    if (rules_.checks_content && !has_content(schema, text, rules_)) {
        fail(visit, "contentEncoding",
             [&] { return instead_of(visit.value, describe_content(schema)); });
    }
}

void Evaluation::check_count(Visit& visit, size_t count, CountRange range, std::string_view keyword,
                             std::string_view noun) {
    if (range.holds(count)) {
        return;
    }
    const bool too_few = count < range.least;
    fail(visit, (too_few ? "min" : "max") + std::string(keyword), [&] {
        return fmt::format("has {}, expected at {} {}", count_of(count, noun),
                           too_few ? "least" : "most", too_few ? range.least : range.most);
    });
}

}  // namespace specgate::inline specs
