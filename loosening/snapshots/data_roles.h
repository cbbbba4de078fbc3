// Tells the files that say what a test expects from those that are only its input.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "loosening/settings/rules/file_roles.h"

namespace specgate::inline loosening {

enum class DataRole {
    none,
    input,
    expectation,  // A snapshot, a golden file, or a fixture that a test compares with.
    cases,        // A table that a test is run for.
};

class DataRoles {
public:
    DataRoles(const TreeChange& change, const FileRoles& roles) : change_(change), roles_(roles) {}

    DataRole role_of(const std::string& path);

    // The tests that a snapshot belongs to by its name, or that name the file.
    std::vector<std::string> users_of(const std::string& path);

    // At head.
    const std::string& text_of(const std::string& path);

private:
    const TreeChange& change_;
    const FileRoles& roles_;
    std::map<std::string, std::string> texts_;
};

// Whether the file is a snapshot or lies among the tests, by its path alone.
bool may_be_test_data(const std::string& path);

// Whether a changed file could change what the tests see.
bool is_production_file(const std::string& path, const FileRoles& roles);

}  // namespace specgate::inline loosening
