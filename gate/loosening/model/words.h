// Looks for words in a name.
#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>

namespace specgate {

// In lower case: "maxLatency_ms" has max, latency and ms.
std::set<std::string> words_of(std::string_view text);

bool has_word(std::string_view text, std::initializer_list<std::string_view> wanted);

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names);

}  // namespace specgate
