// Finds the tests that pytest and unittest would collect from a module.
#include <algorithm>
#include <set>

#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/rounds.h"
#include "assertions/pytest/items.h"
#include "support/glob.h"
#include "support/text.h"

namespace specgate::inline assertions::reading::pytest {
namespace {

// Frameworks keep unittest's name in those of their own base classes.
bool is_unittest_case(const Term& type) {
    return std::ranges::any_of(type->operands, [](const Term& parent) {
        return contains(parent->text, "TestCase") || is_unittest_case(parent);
    });
}

// Only unittest's discovery takes testorders.py, and only for its own kind of class.
bool is_for_unittest_only(std::string_view path) {
    const std::string_view name = stem_of(path);
    return name.starts_with("test") && !name.starts_with("test_") && !name.ends_with("test") &&
           name != "tests";
}

// A variable's value, with the line that sets it. Without a value if there is no such variable.
Mark setting_in(Scope* scope, std::string_view name) {
    if (scope == nullptr || !scope->names.contains(name)) {
        return {};
    }
    const Binding& binding = scope->names.find(name)->second;
    return {binding.value, binding.inputs.empty() ? SourceLine{} : binding.inputs.back().line};
}

void add_pytestmark(Scope& scope, Item& item) {
    const Mark marks = setting_in(&scope, "pytestmark");
    for (const Term& mark : one_or_many(marks.call)) {
        item.decorators.push_back({mark, marks.line});
    }
}

void add_switch(Scope& scope, Item& item) {
    const Mark flag = setting_in(scope.find_holder("__test__"), "__test__");
    if (flag.call && truth_of(flag.call) == false) {
        item.decorators.push_back({make_name("skip"), flag.line});
    }
}

void add_ignores(const Module& conftest, Item& item) {
    const std::string path = item.path.substr(folder_of(conftest.file->path()).size());
    const auto names_path = [&](const Term& entry) {
        return is_string(entry) && matches_glob(entry->text, path);
    };
    for (const std::string_view name : {"collect_ignore", "collect_ignore_glob"}) {
        if (const Mark ignored = setting_in(conftest.scope, name);
            find_part(ignored.call, names_path)) {
            item.decorators.push_back({make_name("skip"), ignored.line});
        }
    }
}

class Collector {
public:
    Collector(Program& program, Module& module) : program_(program), module_(module) {}

    void collect_module() {
        Item item{.path = module_.file->path(), .bypasses = module_.top_level.skips};
        const Term whole = interpreter_.module_term(module_, "module");
        Fixtures fixtures = fixtures_in(whole, interpreter_);
        for (std::string_view folder = item.path; !folder.empty();) {
            folder = folder_above(folder);
            if (Module* conftest = program_.find_module(std::string(folder) + "conftest.py")) {
                fixtures.merge(
                    fixtures_in(interpreter_.module_term(*conftest, "conftest"), interpreter_));
                append(item.bypasses, conftest->top_level.skips);
                add_ignores(*conftest, item);
                conftests_.push_back(conftest);
            }
        }
        add_pytestmark(*module_.scope, item);
        add_switch(*module_.scope, item);
        const Group group{.set_ups = methods(whole, "setUpModule setup_module setup_function"),
                          .tear_downs = methods(whole, "teardown_function")};
        collect_members(whole, program_.new_group(group), item, fixtures);
    }

private:
    Terms methods(const Term& owner, std::string_view names) {
        const auto member = [&](auto& name) { return interpreter_.own_member(owner, name); };
        return filtered(transformed(split(names, ' '), member), is_function);
    }

    void collect_members(const Term& owner, Group& group, Item item, const Fixtures& fixtures) {
        const bool takes_functions = !item.group.empty() || !is_for_unittest_only(item.path);
        for (const auto& [name, binding] : program_.object_of(owner)->scope->members()) {
            const Object* member = program_.object_of(binding.value);
            item.name = name;
            if (is_function(binding.value) && name.starts_with("test") && takes_functions &&
                !member->has_mark("fixture")) {
                item.function = interpreter_.own_member(owner, name);
                declare(item, group, fixtures);
            } else if (member != nullptr && member->kind == Object::type &&
                       is_test_class(name, binding.value) &&
                       classes_.insert(member->scope).second) {
                collect_class(*member->scope, group, item, fixtures);
            }
        }
    }

    bool is_test_class(const std::string& name, const Term& type) {
        const Term flag = interpreter_.own_member(type, "__test__");
        const bool is_named_so = name.starts_with("Test") || (flag && truth_of(flag) == true);
        return is_unittest_case(type) || (is_named_so && methods(type, "__init__").empty() &&
                                          !is_for_unittest_only(module_.file->path()));
    }

    void collect_class(Scope& type, Group& outer, Item item, const Fixtures& inherited) {
        const Term self = interpreter_.make_instance(make_name("self"), {&type});
        Group& group = program_.new_group(
            {.parent = &outer,
             .title = item.name,
             .scope = &type,
             .set_ups = methods(self, "setUpClass setup_class setUp asyncSetUp setup_method setup"),
             .tear_downs = methods(self, "tearDown asyncTearDown teardown_method")});
        item.group += (item.group.empty() ? "" : "::") + item.name;
        for (Scope* ancestor : type.lineage()) {
            append(item.decorators, ancestor->group->marks);
            add_pytestmark(*ancestor, item);
        }
        add_switch(type, item);
        Fixtures fixtures = fixtures_in(self, interpreter_);
        fixtures.insert(inherited.begin(), inherited.end());
        collect_members(self, group, item, fixtures);
    }

    void declare(Item item, Group& group, const Fixtures& fixtures) {
        if (!is_function(item.function)) {
            return;
        }
        const Object& function = *program_.object_of(item.function);
        const Code& code = *function.code;
        append(item.decorators, function.marks);
        append(item.bypasses, function.bypasses);
        for (Module* conftest : conftests_) {
            append(item.bypasses, bypasses_by_hooks(*conftest, item, program_));
        }
        // A subclass runs the tests that it inherits for a reason, even if we cannot see it.
        const bool is_inherited = group.scope != nullptr && !group.scope->names.contains(item.name);
        const DeclaredTest test{.group = &group,
                                .name = item.name,
                                .body = item.function,
                                .line = function.scope->module->file->lines(code.line, code.line),
                                .bypasses = item.bypasses,
                                .setting = is_inherited ? digest_of(item.group) : 0,
                                .shadows_namesake = function.shadows_namesake,
                                .fixtures = fixtures_used_by(item, fixtures, program_)};
        append(module_.tests, runs_of(test, item, fixtures, code));
    }

    Program& program_;
    Module& module_;
    Test unused_;
    Recorder recorder_{unused_};
    Interpreter interpreter_{program_, module_, recorder_};
    std::vector<Module*> conftests_;  // The nearest first.
    std::set<const Scope*> classes_;
};

}  // namespace

FolderReach reach_in_folder(std::string_view path, std::string_view name, std::string_view text) {
    if (!path.ends_with("conftest.py")) {
        return FolderReach::named;
    }
    const std::string_view decorators = text.substr(0, text.find("def "));
    if (name.starts_with("pytest") || name.starts_with("collect_ignore") ||
        contains(decorators, "name=")) {
        return FolderReach::every_test;
    }
    // An imported name may be a fixture of either sort.
    if (contains(decorators, "autouse") || text.starts_with("import ")) {
        return FolderReach::all_alike;
    }
    return contains(decorators, "fixture") ? FolderReach::named : FolderReach::none;
}

void collect_tests(Program& program, Module& module) {
    Collector(program, module).collect_module();
    std::ranges::stable_sort(module.tests, {},
                             [](const DeclaredTest& test) { return test.line.number; });
}

}  // namespace specgate::inline assertions::reading::pytest
