// What a test computes, in no language's syntax, with variables replaced by their values.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assertions/model/source_line.h"

namespace specgate::inline assertions {

enum class Form {
    null,
    boolean,
    number,
    text,
    list,
    map,        // Its operands are lists of a key and a value.
    name,       // Defined elsewhere. The operands of a type are its parents.
    constant,   // Of production code: known by its name, with today's value as the operand.
    member,     // operand.text
    item,       // operand[operand]
    keyword,    // An argument with a name.
    call,       // The callee, then the arguments.
    request,    // The method is the text; the operands are the path, then all other inputs.
    operation,  // The text is a symbol such as "<", or one of `op` in folding.h.
    opaque,     // Too large to look into.
};

struct TermNode;
using Term = std::shared_ptr<const TermNode>;
using Terms = std::vector<Term>;
using Hash = std::uint64_t;

struct TermNode {
    Form form = Form::null;
    std::string text;
    Terms operands;
    double number = 0;

    // These three never count when terms are compared.
    size_t serial = 0;  // Tells apart the occasions on which a test made the same call.
    size_t handle = 0;  // The adapter's own, such as the function that a name stands for.
    SourceLine origin;  // Of a table's row.

    // make_term() derives the rest.
    Hash identity = 0;
    Hash outline = 0;  // Like the identity, but blind to the inputs of calls and requests.
    size_t size = 1;
    size_t depth = 1;
    bool literal = false;
};

// A term that is too deep or too large becomes opaque, so that any walk over one is bounded.
Term make_term(TermNode node);

Term make_null();
Term make_boolean(bool value);
Term make_number(double value);
Term make_text(std::string_view text);
Term make_name(std::string_view name);
Term make_list(Terms elements);
Term make_member(const Term& object, std::string_view name);

Term make_opaque(const Term& term);  // Still the same as `term`, and as small as a number.

// The same term, as a table's row on that line, or as what an adapter's handle stands for.
Term with_origin(const Term& term, const SourceLine& origin);
Term with_handle(const Term& term, size_t handle);

Hash combine(Hash first, Hash second);
Hash digest_of(std::string_view text);

// Two absent terms are the same.
bool same(const Term& first, const Term& second);

// These are false for an absent term.
inline bool has_form(const Term& term, Form form) {
    return term && term->form == form;
}
template <Form form>
constexpr auto is_of_form = [](const Term& term) { return has_form(term, form); };
constexpr auto is_null = is_of_form<Form::null>;
constexpr auto is_number = is_of_form<Form::number>;
constexpr auto is_string = is_of_form<Form::text>;
constexpr auto is_list = is_of_form<Form::list>;
constexpr auto is_map = is_of_form<Form::map>;
constexpr auto is_name = is_of_form<Form::name>;
constexpr auto is_member = is_of_form<Form::member>;
constexpr auto is_item = is_of_form<Form::item>;
constexpr auto is_keyword = is_of_form<Form::keyword>;
constexpr auto is_call = is_of_form<Form::call>;
constexpr auto is_request = is_of_form<Form::request>;
bool is_operation(const Term& term, std::string_view symbol);
bool is_collection(const Term& term);  // A list or a map.
bool is_pair(const Term& term);        // A list of two, as the entries of a map are.

// A constant's value, or the term itself.
const Term& value_of(const Term& term);

// The operands that a term is computed from: none for a name or a constant.
std::span<const Term> parts_of(const Term& term);

// The outermost part that passes `test`, or an absent term.
Term find_part(const Term& term, const std::function<bool(const Term&)>& test);

bool mentions(const Term& term, const Term& part);
bool holds_operation(const Term& term, std::string_view symbol);  // At any depth.

// The first of several that passes `test`, or an absent term.
Term find_term(std::span<const Term> terms, const std::function<bool(const Term&)>& test);

}  // namespace specgate::inline assertions
