// Where a repository keeps its Python modules, and which of them belong to the tests.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "assertions/frameworks/language.h"
#include "assertions/model/folders.h"

namespace specgate::inline assertions::reading::python {

// Knows the paths of both sides, and reads no file.
class Layout {
public:
    Layout(const TreeChange& change, const TestFiles& test_files, const Language& language);

    const std::set<std::string>& paths() const { return paths_; }
    bool is_test_file(const std::string& path) const;

    // Test files, and the helpers, fixtures and constants that lie among them.
    bool is_test_code(const std::string& path) const;

    // The files that `import name` may mean in `importer`, the likeliest first. A relative name
    // keeps its leading dots.
    std::vector<std::string> candidates_for(std::string_view name, std::string_view importer) const;

private:
    const TestFiles& test_files_;
    std::set<std::string> paths_;
    std::set<std::string> test_paths_;
    std::set<std::string, std::less<>> test_folders_;
    std::multimap<std::string, std::string> by_module_name_;
};

// "c" for both "a/c.py" and "a/c/__init__.py".
std::string module_name_of(std::string_view path);

}  // namespace specgate::inline assertions::reading::python
