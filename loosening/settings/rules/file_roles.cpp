#include "loosening/settings/rules/file_roles.h"

#include <algorithm>

#include "assertions/language_table.h"
#include "support/unicode.h"

namespace specgate::inline loosening {

FileRoles::FileRoles(const TreeChange& change, const TestFiles& test_files)
    : globs(test_files), files(change.files) {
    const std::set<std::string> present(files.begin(), files.end());
    for (const std::string& path : change.changed) {
        if (!present.contains(path)) {
            deleted.insert(path);
        } else if (!change.base.read(path)) {
            added.insert(path);
        }
    }
    for (const std::string& path : files) {
        if (!added.contains(path) && is_test(path)) {
            old_tests.push_back(path);
        }
    }
}

bool FileRoles::is_test(const std::string& path) const {
    return is_any_test_file(globs, path);
}

std::string folder_holding(const std::string& path) {
    return path.substr(0, path.rfind('/') + 1);
}

std::string file_name_of(const std::string& path) {
    return path.substr(path.rfind('/') + 1);
}

std::string text_in(const FileTree& tree, const std::string& path) {
    return repair_utf8(decode_text(tree.read(path).value_or("")));
}

}  // namespace specgate::inline loosening
