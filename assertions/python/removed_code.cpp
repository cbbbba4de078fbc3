#include "assertions/python/removed_code.h"

#include <unordered_set>

#include "assertions/model/subjects.h"
#include "assertions/python/idioms.h"

namespace specgate::inline assertions::reading::python {
namespace {

using NameSet = std::set<std::string>;
using Identifiers = std::unordered_set<std::string_view>;

// Functions, classes and variables at the top of a module, also under `if` and `try`.
void collect_exports(const Node& node, NameSet& names) {
    if (node.kind == "function_definition" || node.kind == "class_definition") {
        names.emplace(node["name"].text);
    } else if (node.kind == "assignment") {
        names.emplace(node["left"].text);
    } else {
        for (const Node& child : node.children) {
            collect_exports(child, names);
        }
    }
}

// Methods, attributes and parameters.
void collect_members(const Node& node, NameSet& names) {
    if (node.kind == "function_definition") {
        names.emplace(node["name"].text);
        for (const Node& parameter : node["parameters"].children) {
            names.emplace(name_of_parameter(parameter));
        }
    } else if (node.kind == "assignment" && node["left"]["object"].text == "self") {
        names.emplace(node["left"]["attribute"].text);
    } else if (node.kind == "class_definition") {
        collect_exports(node["body"], names);
    }
    for (const Node& child : node.children) {
        collect_members(child, names);
    }
}

void collect_identifiers(const Node& node, Identifiers& identifiers) {
    if (node.kind == "identifier") {
        identifiers.insert(node.text);
    }
    for (const Node& child : node.children) {
        collect_identifiers(child, identifiers);
    }
}

// A method's name alone may be anyone's, so the test must use its module too.
void mark_callers(const Module& before, const Identifiers& at_head, SuiteChange& suites) {
    NameSet exports;
    NameSet removed_members;
    collect_exports(before.syntax.root, exports);
    collect_members(before.syntax.root, removed_members);
    NameSet removed_exports = exports;
    const auto is_kept = [&](const std::string& name) { return at_head.contains(name); };
    std::erase_if(removed_exports, is_kept);
    std::erase_if(removed_members, is_kept);
    for (Test& test : suites.base.tests) {
        const bool uses_member =
            uses_any_name(test, removed_members, {Form::member, Form::keyword}) &&
            uses_any_name(test, exports, {Form::name, Form::constant});
        if (uses_member || uses_any_name(test, removed_exports, {Form::name, Form::constant})) {
            test.calls_removed_code = true;
        }
    }
    suites.removed_names.merge(removed_exports);
    suites.removed_names.merge(removed_members);
}

}  // namespace

void mark_removed_code(const NameSet& changed, const Side& base, const Side& head,
                       SuiteChange& suites) {
    std::vector<const Module*> before;
    std::vector<const Module*> after;
    for (const std::string& path : changed) {
        if (!base.layout.is_test_code(path) && !suites.base.tests.empty()) {
            before.push_back(base.find_file(path));
            after.push_back(head.find_file(path));
        }
    }
    suites.changes_production = !before.empty();
    std::erase(before, nullptr);
    std::erase(after, nullptr);
    Identifiers at_head;
    for (const Module* module : after) {
        collect_identifiers(module->syntax.root, at_head);
    }
    for (const Module* module : before) {
        mark_callers(*module, at_head, suites);
    }
}

}  // namespace specgate::inline assertions::reading::python
