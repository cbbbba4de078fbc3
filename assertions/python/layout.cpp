#include "assertions/python/layout.h"

#include <algorithm>

#include "assertions/model/words.h"
#include "support/glob.h"
#include "support/text.h"

namespace specgate::inline assertions::reading::python {
namespace {

// The path without ".py" or "/__init__.py".
std::string_view module_path_of(std::string_view path) {
    const std::string_view ending = path.ends_with("/__init__.py") ? "/__init__.py" : ".py";
    return path.substr(0, path.size() - ending.size());
}

}  // namespace

Layout::Layout(const TreeChange& change, const TestFiles& test_files, const Language& language)
    : test_files_(test_files) {
    for (const std::vector<std::string>* paths : {&change.files, &change.changed}) {
        std::ranges::copy_if(
            *paths, std::inserter(paths_, paths_.end()),
            [&](const std::string& path) { return is_written_in(language, path); });
    }
    for (const std::string& path : paths_) {
        by_module_name_.emplace(module_name_of(path), path);
        if (reading::is_test_file(language, test_files, path)) {
            test_paths_.insert(path);
            test_folders_.emplace(folder_of(path));
        }
    }
}

bool Layout::is_test_file(const std::string& path) const {
    return test_paths_.contains(path);
}

bool Layout::is_test_code(const std::string& path) const {
    if (is_test_file(path) || has_word(path, {"test", "tests", "testing", "conftest", "e2e"})) {
        return true;
    }
    // Beside the tests of a flat project, helpers.py is theirs unless they test it.
    const std::string name = module_name_of(path);
    return test_folders_.contains(folder_of(path)) && !by_module_name_.contains("test_" + name) &&
           !matches_any_glob(test_files_.exclude, path) &&
           has_word(name, {"helper", "helpers", "fixtures", "support", "assertions", "checks"});
}

std::vector<std::string> Layout::candidates_for(std::string_view name,
                                                std::string_view importer) const {
    const size_t dots = std::min(name.find_first_not_of('.'), name.size());
    const std::string relative = replace_all(std::string(name.substr(dots)), ".", "/");
    if (dots > 0) {
        std::string_view folder = folder_of(importer);
        for (size_t level = 1; level < dots; ++level) {
            folder = folder_above(folder);
        }
        const std::string stem = std::string(folder) + relative;
        return {stem + ".py", stem + (relative.empty() ? "__init__.py" : "/__init__.py")};
    }
    std::vector<std::string> candidates;
    const auto [first, last] =
        by_module_name_.equal_range(relative.substr(relative.rfind('/') + 1));
    for (auto entry = first; entry != last; ++entry) {
        const std::string module_path = "/" + std::string(module_path_of(entry->second));
        if (!module_path.ends_with("/" + relative)) {
            continue;
        }
        // What lies inside a package is not on the search path: app/json.py is not `json`.
        const std::string root = module_path.substr(1, module_path.size() - relative.size() - 1);
        const bool is_above_importer = importer.starts_with(root);
        const bool is_package = paths_.contains(root + "__init__.py");
        const bool is_searched =
            is_above_importer ? !is_package || is_test_code(entry->second) : !is_package;
        if (is_searched) {
            candidates.push_back(entry->second);
        }
    }
    std::ranges::stable_sort(candidates, std::greater(), [&](const std::string& path) {
        return closeness_of(folder_of(path), importer);
    });
    return candidates;
}

std::string module_name_of(std::string_view path) {
    const std::string_view module_path = module_path_of(path);
    return std::string(module_path.substr(module_path.rfind('/') + 1));
}

}  // namespace specgate::inline assertions::reading::python
