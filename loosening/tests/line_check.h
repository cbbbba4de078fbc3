// The cautious check for test files that cannot be parsed: it goes by the words on their lines.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "loosening/tests/diagnosis.h"

namespace specgate::inline loosening {

struct FileVersions {
    std::string path;
    std::string before;  // Empty on a side that lacks the file.
    std::string after;
};

// Assertions may move to any of `others`. The findings point into `file`.
std::vector<Diagnosis> check_lines(const FileVersions& file,
                                   const std::vector<FileVersions>& others);

size_t count_assertion_lines(std::string_view source);

}  // namespace specgate::inline loosening
