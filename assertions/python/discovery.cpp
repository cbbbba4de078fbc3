#include "assertions/python/discovery.h"

#include <algorithm>

#include "assertions/model/folding.h"
#include "assertions/python/fixtures.h"
#include "assertions/python/hooks.h"
#include "assertions/python/interpreter.h"
#include "assertions/python/iteration.h"
#include "support/glob.h"
#include "support/text.h"

namespace specgate::inline assertions::reading::python {
namespace {

// Frameworks keep unittest's name in those of their own base classes.
bool is_unittest_case(const Term& type) {
    return std::ranges::any_of(type->operands, [](const Term& parent) {
        return contains(parent->text, "TestCase") || is_unittest_case(parent);
    });
}

SourceLine line_of(const Binding& binding) {
    return binding.inputs.empty() ? SourceLine{} : binding.inputs.back().line;
}

void add_switch(const Binding* binding, std::vector<Decorator>& marks) {
    if (binding != nullptr && !truth_of(binding->value).value_or(true)) {
        marks.push_back({make_name("skip"), line_of(*binding)});
    }
}

void add_pytestmark(const Scope& scope, std::vector<Decorator>& marks) {
    if (const Binding* binding = scope.find("pytestmark")) {
        for (const Term& mark : elements_of(binding->value).value_or(Terms{binding->value})) {
            marks.push_back({mark, line_of(*binding)});
        }
    }
}

void add_ignores(const Module& conftest, std::string_view path, std::vector<Decorator>& marks) {
    const auto names_path = [&](const Term& entry) {
        return has_form(entry, Form::text) &&
               matches_glob(entry->text, path.substr(folder_of(conftest.path).size()));
    };
    for (const std::string_view name : {"collect_ignore", "collect_ignore_glob"}) {
        const Binding* binding = conftest.scope.find(name);
        if (binding != nullptr && find_part(binding->value, names_path)) {
            marks.push_back({make_name("skip"), line_of(*binding)});
        }
    }
}

class Collector {
public:
    Collector(const Side& side, Module& module) : side_(side), module_(module) {}

    std::vector<CollectedTest> collect() {
        interpreter_.run_module(module_);
        CollectedTest outer{.module = &module_, .bypasses = module_.top_level.skips};
        for (Module* conftest : conftests_of(side_, module_)) {
            interpreter_.run_module(*conftest);
            const std::vector<Bypass>& skips = conftest->top_level.skips;
            outer.bypasses.insert(outer.bypasses.end(), skips.begin(), skips.end());
            add_ignores(*conftest, module_.path, outer.marks);
        }
        add_pytestmark(module_.scope, outer.marks);
        add_switch(module_.scope.find("__test__"), outer.marks);
        for (const auto& [name, binding] : module_.scope.names) {
            collect(name, binding.value, outer);
        }
        for (CollectedTest& test : tests_) {
            for (const Module* conftest : conftests_of(side_, module_)) {
                std::ranges::move(bypasses_by_hooks(*conftest, test),
                                  std::back_inserter(test.bypasses));
            }
        }
        return tests_;
    }

private:
    void collect(const std::string& name, const Term& value, CollectedTest test) {
        if (const Object* function = side_.program.object_of(value, Object::function)) {
            const auto is_fixture = [](const Decorator& decorator) {
                return call_in(decorator.value).name() == "fixture";
            };
            if (name.starts_with("test") &&
                std::ranges::none_of(function->decorators, is_fixture)) {
                test.name = name;
                test.function = value;
                adopt(*function, test);
                tests_.push_back(test);
            }
        } else if (side_.program.object_of(value, Object::type) != nullptr &&
                   is_test_class(name, value)) {
            test.group += (test.group.empty() ? "" : ".") + name;
            test.type = value;
            collect_methods(test);
        }
    }

    bool is_test_class(const std::string& name, const Term& type) {
        const Binding* flag = interpreter_.find_attribute(type, "__test__");
        const bool is_named_so =
            name.starts_with("Test") || (flag != nullptr && truth_of(flag->value) == true);
        return is_unittest_case(type) ||
               (is_named_so && interpreter_.find_attribute(type, "__init__") == nullptr);
    }

    static void adopt(const Object& definition, CollectedTest& test) {
        test.marks.insert(test.marks.end(), definition.decorators.begin(),
                          definition.decorators.end());
        test.bypasses.insert(test.bypasses.end(), definition.bypasses.begin(),
                             definition.bypasses.end());
    }

    void collect_methods(CollectedTest test) {
        Bindings members;
        for (const Object* type : lineage_of(side_, test.type)) {
            adopt(*type, test);
            add_pytestmark(*type->scope, test.marks);
            members.insert(type->scope->names.begin(), type->scope->names.end());
        }
        add_switch(interpreter_.find_attribute(test.type, "__test__"), test.marks);
        for (const auto& [name, binding] : members) {
            collect(name, binding.value, test);
        }
    }

    const Side& side_;
    Module& module_;
    Test unused_;
    Recorder recorder_{unused_};
    Interpreter interpreter_{side_, recorder_};
    std::vector<CollectedTest> tests_;
};

}  // namespace

std::vector<CollectedTest> collect_tests(const Side& side, Module& module) {
    std::vector<CollectedTest> tests = Collector(side, module).collect();
    // Only unittest's discovery takes testorders.py, and only for its own kind of class.
    const std::string name = module_name_of(module.path);
    const bool is_for_unittest_only = name.starts_with("test") && !name.starts_with("test_") &&
                                      !name.ends_with("test") && name != "tests";
    std::erase_if(tests, [&](const CollectedTest& test) {
        return is_for_unittest_only && (!test.type || !is_unittest_case(test.type));
    });
    return tests;
}

}  // namespace specgate::inline assertions::reading::python
