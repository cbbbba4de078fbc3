#include "gate/loosening/python/affected_files.h"

#include <algorithm>
#include <map>

#include "gate/loosening/python/exports.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::reading::python {
namespace {

// Whether the tests may read a changed module differently than they did.
bool matters_to_tests(const Module* before, const Module* after) {
    const Module* either = before != nullptr ? before : after;
    return either != nullptr &&
           (!either->is_production || visible_lines_of(before) != visible_lines_of(after));
}

// By the text alone, which may say yes too often but costs no parse.
bool may_depend_on(const std::string& path, const std::string& source, const std::string& other) {
    const bool rules_its_folder = other.ends_with("conftest.py") || other.ends_with("__init__.py");
    return (rules_its_folder && path.starts_with(folder_of(other))) ||
           contains(source, module_name_of(other));
}

}  // namespace

std::set<std::string> find_affected_test_files(const std::set<std::string>& changed,
                                               const Side& base, const Side& head) {
    std::set<std::string> affected = changed;
    std::vector<std::string> pending;
    std::ranges::copy_if(changed, std::back_inserter(pending), [&](const std::string& path) {
        return matters_to_tests(base.find_file(path), head.find_file(path));
    });
    std::map<std::string, std::string> others;
    for (const std::string& path : head.layout.paths()) {
        // A package's __init__.py may pass constants on.
        const bool may_pass_on = head.layout.is_test_code(path) || path.ends_with("__init__.py");
        if (!pending.empty() && may_pass_on && !changed.contains(path)) {
            others[path] = decode_text(head.tree.read(path).value_or(""));
        }
    }
    while (!pending.empty()) {
        const std::string cause = pending.back();
        pending.pop_back();
        for (auto other = others.begin(); other != others.end();) {
            if (may_depend_on(other->first, other->second, cause)) {
                affected.insert(other->first);
                pending.push_back(other->first);
                other = others.erase(other);
            } else {
                ++other;
            }
        }
    }
    std::erase_if(affected,
                  [&](const std::string& path) { return !head.layout.is_test_file(path); });
    return affected;
}

}  // namespace specgate::reading::python
