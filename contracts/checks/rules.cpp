#include "contracts/checks/rules.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace specgate::inline contracts {
namespace {

struct RuleRow {
    Rule rule;
    std::string_view name;  // One that ends in a hyphen is followed by a keyword.
    Cause cause = Cause::place;
};

// Each name is public, and has its entry in docs/reference/violations.md.
constexpr auto rule_rows = std::to_array<RuleRow>({
    {Rule::server_error, "server-error"},
    {Rule::undocumented_status, "undocumented-status"},
    {Rule::refused, "refused"},
    {Rule::example_status, "example-status"},
    {Rule::media_type, "media-type"},
    {Rule::latency, "latency"},
    {Rule::timeout, "timeout"},
    {Rule::broken_response, "broken-response"},
    {Rule::response_too_large, "response-too-large"},
    {Rule::accepted, "accepted-", Cause::keyword},
    {Rule::header, "header-", Cause::keyword},
    {Rule::body, "body-", Cause::keyword},
    {Rule::not_created, "not-created", Cause::write},
    {Rule::not_stored, "not-stored", Cause::write},
    {Rule::not_listed, "not-listed", Cause::write},
    {Rule::not_updated, "not-updated", Cause::write},
    {Rule::not_kept, "not-kept", Cause::write},
    {Rule::not_deleted, "not-deleted", Cause::write},
    {Rule::not_put_back, "not-put-back", Cause::write},
    {Rule::test_failed, "failed"},
    {Rule::test_not_run, "not-run"},
    {Rule::suite_error, "suite-error"},
    {Rule::fixture_format, "fixture-format"},
    {Rule::fixture_spec, "spec"},
    {Rule::fixture_operation, "operation"},
    {Rule::fixture_repeated, "repeated"},
    {Rule::other, ""},
});
static_assert(rule_rows.size() == static_cast<size_t>(Rule::other) + 1, "each rule needs a row");

const RuleRow& row_of(Rule rule) {
    return *std::ranges::find(rule_rows, rule, &RuleRow::rule);
}

const RuleRow& row_named(std::string_view word) {
    const auto* found = std::ranges::find_if(rule_rows, [&](const RuleRow& row) {
        return row.name.ends_with('-') ? word.starts_with(row.name) : word == row.name;
    });
    return found != rule_rows.end() ? *found : row_of(Rule::other);
}

std::string_view first_word_of(std::string_view text) {
    return text.substr(0, text.find(' '));
}

std::string_view after_first_word(std::string_view text) {
    return text.substr(std::min(first_word_of(text).size() + 1, text.size()));
}

bool is_status(std::string_view word) {
    return word.size() == 3 && word[0] != '0' &&
           std::ranges::all_of(word, [](unsigned char byte) { return std::isdigit(byte) != 0; });
}

}  // namespace

ViolationId in_body(std::string keyword, std::string place) {
    return {.rule = Rule::body, .place = std::move(place), .keyword = std::move(keyword)};
}

ViolationId in_header(std::string keyword, std::string place) {
    return {.rule = Rule::header, .place = std::move(place), .keyword = std::move(keyword)};
}

std::string rule_name_of(const ViolationId& id) {
    return std::string(row_of(id.rule).name) + id.keyword;
}

std::string text_of(const ViolationId& id) {
    std::string text = rule_name_of(id);
    if (id.status != 0) {
        text += " " + std::to_string(id.status);
    }
    return id.place.empty() ? text : text + " " + id.place;
}

ViolationId read_violation_id(std::string_view text) {
    const std::string_view name = first_word_of(text);
    const RuleRow& row = row_named(name);
    ViolationId id{.rule = row.rule, .keyword = std::string(name.substr(row.name.size()))};
    std::string_view rest = after_first_word(text);
    if (is_status(first_word_of(rest))) {
        id.status = std::stoi(std::string(first_word_of(rest)));
        rest = after_first_word(rest);
    }
    id.place = rest;
    return id;
}

Cause cause_of(Rule rule) {
    return row_of(rule).cause;
}

}  // namespace specgate::inline contracts
