// The rules for the kinds of node that grammars have in common. A language's own come first.
#pragma once

#include "assertions/syntax/lowering.h"

namespace specgate::inline assertions::reading {

const std::vector<Rule>& common_rules();

// Hooks that several languages use.

// `#if`, `#ifdef`, `#ifndef` and `#elif`.
Code lower_conditional_compilation(const Node& node, const Lowering& lowering);

// Gives a call its type arguments, as in `Throws<IOException>()`, under the keyword `type`.
void add_type_argument(Code& call, Code type);

// For a check after `?.`, which does not run where there is no value.
Code only_if_present(const Code& check);

// Turns the arguments of an annotation that look like assignments into keywords.
Code with_keywords(Code call);

}  // namespace specgate::inline assertions::reading
