#include "loosening/settings/comparing/registration.h"

#include <algorithm>

#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline loosening {

bool is_unregistered(const Setting& before, const std::vector<const Setting*>& gained,
                     const FileRoles& roles) {
    const auto speaks_of_tests = [](const std::string& text) {
        return has_word(text, {"test", "tests", "testing", "gtest", "unittest"});
    };
    const bool is_command = !contains(before.key, ".") && before.key != "add_subdirectory";
    if (contains(before.value, "$") || !speaks_of_tests(is_command ? before.key : before.value)) {
        return false;
    }
    const std::string name =
        before.tool == "testng" ? split(before.value, '.').back() : before.value;
    const auto is_named = [&](const std::string& path) { return contains(path, name); };
    const auto is_like = [&](const Setting* after) {
        return contains(after->value, "$") || contains(after->value, "*") ||
               (is_command && !contains(after->key, ".") && speaks_of_tests(after->key));
    };
    return std::ranges::none_of(roles.deleted, is_named) && std::ranges::none_of(gained, is_like) &&
           (is_command || std::ranges::any_of(roles.files, is_named));
}

}  // namespace specgate::inline loosening
