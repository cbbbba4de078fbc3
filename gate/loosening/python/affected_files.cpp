#include "gate/loosening/python/affected_files.h"

#include <algorithm>
#include <map>

#include "gate/loosening/python/idioms.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::python {
namespace {

// Whether the tests take more from a module than its names.
bool is_read_by_tests(const Module* module) {
    return module != nullptr &&
           (!module->is_production ||
            std::ranges::any_of(module->syntax.root.children, is_assertion_helper));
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
        return is_read_by_tests(base.find_file(path)) || is_read_by_tests(head.find_file(path));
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

}  // namespace specgate::python
