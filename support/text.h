// Small operations on strings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace specgate {

std::string lowercase(std::string_view text);
std::string uppercase(std::string_view text);
std::string_view trim(std::string_view text);
bool contains(std::string_view text, std::string_view part);

// The line, counted from 1, on which the byte at `offset` stands.
int line_at(std::string_view text, size_t offset);

// Whether the text holds the pattern, in which `*` stands for any run.
bool holds_pattern(std::string_view text, std::string_view pattern);

// Keeps empty parts, so the result is never empty.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

// At most `limit` bytes, cut between characters, then "…".
std::string abbreviate(std::string_view text, size_t limit);

// "1 check", "2 checks".
std::string count_of(size_t count, std::string_view noun);

// A name for a shell variable: "X_API_KEY" for "X-Api-Key".
std::string variable_name(std::string_view text);

// One word for `sh`, whatever the text holds.
std::string shell_quote(std::string_view text);

}  // namespace specgate
