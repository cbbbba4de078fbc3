// What pytest, unittest and Python's library add to the shared reading of a test, as the hooks that
// frameworks/language.h describes.
#pragma once

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading::pytest {

// discovery.cpp
FolderReach reach_in_folder(std::string_view path, std::string_view name, std::string_view text);

void collect_tests(Program& program, Module& module);         // discovery.cpp
Term read_mark(const Call& call, Host& host);                 // marks.cpp
Term read_matcher(const Call& call, Host& host);              // matchers.cpp
Term read_library(const Call& call, Host& host);              // library.cpp
Term read_member(const Term& object, std::string_view name);  // library.cpp

}  // namespace specgate::inline assertions::reading::pytest
