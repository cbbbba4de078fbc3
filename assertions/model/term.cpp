#include "assertions/model/term.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "assertions/model/words.h"

namespace specgate::inline assertions {
namespace {

constexpr size_t deepest_term = 100;
constexpr size_t largest_term = 4'000;
constexpr size_t largest_table = 50'000;

bool is_known_by_name(Form form) {
    return form == Form::name || form == Form::constant;
}

// A table, or what hands out its rows: `rows.forEach`, `enumerate(rows)`, `it.each(rows)`.
bool may_hold_table(const TermNode& node) {
    switch (node.form) {
        case Form::list:
        case Form::map: return true;
        case Form::member: return is_collection(node.operands[0]);
        case Form::operation: return is_listed(node.text, "entries items");
        case Form::call: {
            const std::string_view callee = node.operands[0]->text;
            return is_listed(callee.substr(callee.rfind('.') + 1), "parametrize expand each");
        }
        default: return false;
    }
}

size_t operands_in_outline(const TermNode& node) {
    if (node.form == Form::request) {
        return 0;
    }
    return node.form == Form::call ? 1 : node.operands.size();
}

void derive_from_operands(TermNode& node) {
    for (size_t index = 0; index < node.operands.size(); ++index) {
        const TermNode& operand = *node.operands[index];
        node.depth = std::max(node.depth, operand.depth + 1);
        node.size += operand.size;
        if (is_known_by_name(node.form)) {
            continue;
        }
        node.identity = combine(node.identity, operand.identity);
        if (index < operands_in_outline(node)) {
            node.outline = combine(node.outline, operand.outline);
        }
        node.literal = node.literal && operand.literal;
    }
}

}  // namespace

Term make_term(TermNode node) {
    if (node.form == Form::opaque && node.identity != 0) {
        return std::make_shared<const TermNode>(std::move(node));
    }
    const Form form = is_known_by_name(node.form) ? Form::name : node.form;
    const Hash number = node.number == 0 ? 0 : std::bit_cast<Hash>(node.number);
    node.identity = combine(combine(static_cast<Hash>(form), digest_of(node.text)), number);
    node.outline = node.identity;
    node.size = 1;
    node.depth = 1;
    node.literal = node.form <= Form::map;
    derive_from_operands(node);

    const bool is_too_large =
        node.size > largest_table || (node.size > largest_term && !may_hold_table(node));
    if (node.depth > deepest_term || is_too_large) {
        node = {.form = Form::opaque, .identity = node.identity, .outline = node.outline};
    }
    return std::make_shared<const TermNode>(std::move(node));
}

Term make_null() {
    return make_term({});
}

Term make_boolean(bool value) {
    return make_term({.form = Form::boolean, .number = value ? 1.0 : 0.0});
}

Term make_number(double value) {
    return make_term({.form = Form::number, .number = value});
}

Term make_text(std::string_view text) {
    return make_term({.form = Form::text, .text = std::string(text)});
}

Term make_name(std::string_view name) {
    return make_term({.form = Form::name, .text = std::string(name)});
}

Term make_list(Terms elements) {
    return make_term({.form = Form::list, .operands = std::move(elements)});
}

Term make_member(const Term& object, std::string_view name) {
    return make_term({.form = Form::member, .text = std::string(name), .operands = {object}});
}

Term make_opaque(const Term& term) {
    return make_term({.form = Form::opaque, .identity = term->identity, .outline = term->outline});
}

Term with_origin(const Term& term, const SourceLine& origin) {
    TermNode node = *term;
    node.origin = origin;
    return make_term(std::move(node));
}

Term with_handle(const Term& term, size_t handle) {
    TermNode node = *term;
    node.handle = handle;
    return make_term(std::move(node));
}

Hash combine(Hash first, Hash second) {
    const Hash mixed = (std::rotl(first, 23) + 0x9e3779b97f4a7c15U) ^ second;
    const Hash spread = (mixed ^ (mixed >> 32U)) * 0xd6e8feb86659fd93U;
    return spread ^ (spread >> 29U);
}

Hash digest_of(std::string_view text) {
    return std::hash<std::string_view>{}(text);
}

bool same(const Term& first, const Term& second) {
    return first && second ? first->identity == second->identity : first == second;
}

bool is_operation(const Term& term, std::string_view symbol) {
    return has_form(term, Form::operation) && term->text == symbol;
}

bool is_collection(const Term& term) {
    return is_list(term) || is_map(term);
}

bool is_pair(const Term& term) {
    return is_list(term) && term->operands.size() == 2;
}

const Term& value_of(const Term& term) {
    return has_form(term, Form::constant) ? term->operands[0] : term;
}

std::span<const Term> parts_of(const Term& term) {
    if (!term || is_known_by_name(term->form)) {
        return {};
    }
    return term->operands;
}

Term find_part(const Term& term, const std::function<bool(const Term&)>& test) {
    if (!term || test(term)) {
        return term;
    }
    for (const Term& operand : parts_of(term)) {
        if (Term found = find_part(operand, test)) {
            return found;
        }
    }
    return nullptr;
}

bool mentions(const Term& term, const Term& part) {
    return part && find_part(term, [&](const Term& candidate) { return same(candidate, part); });
}

bool holds_operation(const Term& term, std::string_view symbol) {
    return find_part(term, [&](const Term& part) { return is_operation(part, symbol); }) != nullptr;
}

Term find_term(std::span<const Term> terms, const std::function<bool(const Term&)>& test) {
    const auto found = std::ranges::find_if(terms, test);
    return found == terms.end() ? nullptr : *found;
}

}  // namespace specgate::inline assertions
