#include "assertions/python/affected_files.h"

#include <algorithm>
#include <vector>

#include "assertions/python/exports.h"
#include "support/parallel.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline assertions::reading::python {
namespace {

// Whether the tests may read a changed module differently than they did.
bool matters_to_tests(const Module* before, const Module* after) {
    const Module* either = before != nullptr ? before : after;
    return either != nullptr &&
           (!either->is_production || visible_lines_of(before) != visible_lines_of(after));
}

struct Bystander {
    std::string path;
    std::string source;
};

// The unchanged files through which a change may reach a test.
std::vector<Bystander> read_bystanders(const std::set<std::string>& changed, const Side& head) {
    std::vector<Bystander> files;
    for (const std::string& path : head.layout.paths()) {
        // A package's __init__.py may pass constants on.
        const bool may_pass_on = head.layout.is_test_code(path) || path.ends_with("__init__.py");
        if (may_pass_on && !changed.contains(path)) {
            files.push_back({path});
        }
    }
    for_each_index(files.size(), [&](size_t index) {
        files[index].source = decode_text(head.tree.read(files[index].path).value_or(""));
    });
    return files;
}

// Takes out those that may depend on `cause`. It goes by the text alone, which may say yes too
// often but costs no parse.
std::vector<std::string> take_dependents(const std::string& cause, std::vector<Bystander>& files) {
    const bool rules_its_folder = cause.ends_with("conftest.py") || cause.ends_with("__init__.py");
    const std::string name = module_name_of(cause);
    std::vector<std::string> dependents;
    std::erase_if(files, [&](const Bystander& file) {
        const bool depends = (rules_its_folder && file.path.starts_with(folder_of(cause))) ||
                             contains(file.source, name);
        if (depends) {
            dependents.push_back(file.path);
        }
        return depends;
    });
    return dependents;
}

}  // namespace

std::set<std::string> find_affected_test_files(const std::set<std::string>& changed,
                                               const Side& base, const Side& head) {
    std::set<std::string> affected = changed;
    std::vector<std::string> pending;
    std::ranges::copy_if(changed, std::back_inserter(pending), [&](const std::string& path) {
        return matters_to_tests(base.find_file(path), head.find_file(path));
    });
    std::vector<Bystander> bystanders =
        pending.empty() ? std::vector<Bystander>() : read_bystanders(changed, head);
    while (!pending.empty()) {
        const std::vector<std::string> dependents = take_dependents(pending.back(), bystanders);
        pending.pop_back();
        affected.insert(dependents.begin(), dependents.end());
        pending.insert(pending.end(), dependents.begin(), dependents.end());
    }
    std::erase_if(affected,
                  [&](const std::string& path) { return !head.layout.is_test_file(path); });
    return affected;
}

}  // namespace specgate::inline assertions::reading::python
