// Operations on the values of a config that is written as code.
//
// A value is the entries that it holds, with keys from itself downwards: `5` is one entry without
// a key, `[1, 2]` is two, and `{a: {b: 5}}` is one whose key is "a.b".
#pragma once

#include <string>
#include <string_view>

#include "assertions/syntax/code.h"
#include "loosening/settings/formats/entry.h"

namespace specgate::inline loosening {

using reading::Code;
using reading::Shape;

// The key that a name, a member or a call stands for: "tasks.named.test" for `tasks.named("test")`.
std::string path_of(const Code& code);

// If `call` makes a Gradle task, as `tasks.register("slow") { }` does, `value` is about it alone.
ConfigEntries owned_by(const std::string& task, const Code& call, ConfigEntries value);

// `{key: value}`
ConfigEntries nested_in(const std::string& key, ConfigEntries value);

// `value.key`; empty if it has no such member.
ConfigEntries member_named(const std::string& key, const ConfigEntries& value);

// `value[unknown]`
ConfigEntries any_member_of(ConfigEntries value);

// `[...first, ...second]`
ConfigEntries both_of(ConfigEntries first, const ConfigEntries& second);

// `{...first, ...second}`
ConfigEntries overridden_by(ConfigEntries first, const ConfigEntries& second);

// `unknown ? first : second`. Both count, but where a key has numbers, only the largest does.
ConfigEntries either_of(const ConfigEntries& first, const ConfigEntries& second);

// `left * right`, for any binary operator.
ConfigEntries combined_by(std::string_view symbol, const ConfigEntries& left,
                          const ConfigEntries& right);

// Groovy as code. Never fails. Operators have no precedence, and a dotted name stays one name.
Code lower_groovy(std::string_view text);

}  // namespace specgate::inline loosening
