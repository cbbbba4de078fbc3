// Matches a request's path against an operation's template.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace specgate::inline contracts {

// What stands for each `{name}`, still percent-encoded.
using PathValues = std::map<std::string, std::string>;

// Without the query or the fragment by which some specs tell operations apart.
std::string bare_template(std::string_view path_template);

// A value is never empty and never spans a slash. In "{name}.{ext}", the first takes all it can.
std::optional<PathValues> match_path(std::string_view path_template, std::string_view path);

}  // namespace specgate::inline contracts
