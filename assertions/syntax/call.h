// A call whose callee and arguments have been evaluated.
#pragma once

#include <string>
#include <string_view>

#include "assertions/model/term.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {

struct Call {
    Term callee;
    Terms positional;
    Terms keywords;  // Each of Form::keyword.
    std::string verb = plain_name(name());

    // `get` for both `client.get` and `requests.get`.
    std::string name() const;

    // `os.environ.get`; empty unless the callee is a name, or a chain of members of one.
    std::string full_name() const;

    // The object of a method call, or an absent term.
    Term receiver() const { return is_member(callee) ? callee->operands[0] : nullptr; }

    // These give an absent term for an argument that was not passed.
    Term keyword(std::string_view wanted) const;
    Term argument(size_t position, std::string_view wanted = {}) const;

    Terms arguments() const;  // Keywords last, and sorted.
    Term keywords_as_map() const;
    Term as_term() const;
};

// Sorts the arguments into positional ones and keywords.
Call call_with(const Term& callee, std::span<const Term> arguments);

// The call that a term stands for. A decorator without parentheses is a call without arguments.
Call call_in(const Term& term);

// Always of Form::keyword: where the whole would be too large, the value becomes opaque.
Term make_keyword(std::string_view name, const Term& value);

// The entries of a map, as keywords.
Terms keywords_in(const Term& map);

// `name(arguments...)`
Term make_call(std::string_view name, const Terms& arguments);

// An argument without its keyword.
const Term& value_passed_as(const Term& argument);

}  // namespace specgate::inline assertions::reading
