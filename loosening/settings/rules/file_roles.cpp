#include "loosening/settings/rules/file_roles.h"

#include <algorithm>

#include "assertions/language_table.h"
#include "assertions/model/lists.h"

namespace specgate::inline loosening {

FileRoles::FileRoles(const TreeChange& tree_change) : change(tree_change) {
    for (const std::string& path : change.changed) {
        if (!std::ranges::binary_search(change.files, path)) {
            deleted.insert(path);
        } else if (!change.base.read(path)) {
            added.insert(path);
        }
    }
    old_tests = filtered(change.files, [&](const std::string& path) {
        return !added.contains(path) && is_any_test_file(change.test_files, path);
    });
}

}  // namespace specgate::inline loosening
