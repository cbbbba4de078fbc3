// Adds to a repository's files, and never takes anything away from them.
#pragma once

#include <filesystem>
#include <string>

namespace specgate::inline gate::setup {

enum class Addition { created, extended, kept };

// Leaves a file that is there as it is.
Addition create_file(const std::filesystem::path& root, const std::string& path,
                     const std::string& text);

// Appends a paragraph, with the file's own line ends. Leaves a file that is not UTF-8 as it is.
Addition extend_file(const std::filesystem::path& root, const std::string& path,
                     const std::string& text);

std::string_view name_of(Addition addition);

}  // namespace specgate::inline gate::setup
