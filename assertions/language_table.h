// Every language whose test files are known.
#pragma once

#include <string_view>
#include <vector>

#include "assertions/frameworks/language.h"

namespace specgate::inline assertions {

using reading::Language;

const std::vector<Language>& languages();

// By the file's extension; null if no language has it.
const Language* language_of(std::string_view path);

bool is_any_test_file(const TestFiles& test_files, std::string_view path);

}  // namespace specgate::inline assertions
