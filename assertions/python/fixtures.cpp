#include "assertions/python/fixtures.h"

#include <optional>

#include "assertions/model/folding.h"
#include "assertions/python/interpreter.h"

namespace specgate::inline assertions::reading::python {
namespace {

class FixtureFinder {
public:
    FixtureFinder(const Side& side, const CollectedTest& test) : side_(side) {
        modules_ = conftests_of(side, *test.module);
        modules_.insert(modules_.begin(), test.module);
        for (const Object* type : lineage_of(side, test.type)) {
            add_definitions(*type->scope);
        }
        for (Module* module : modules_) {
            interpreter_.run_module(*module);
            add_definitions(module->scope);
        }
    }

    void use_automatic_ones() {
        for (const std::string& name : automatic_) {
            use(name);
        }
    }

    void use(const std::string& name) {
        const std::optional<Fixture> fixture =
            seen_.insert(name).second ? find(name) : std::nullopt;
        if (!fixture) {
            return;
        }
        const Object& function = *side_.program.object_of(fixture->function, Object::function);
        for (const std::string& needed : requested_names(*function.node)) {
            use(needed);
        }
        used_.push_back(*fixture);
    }

    const std::vector<Fixture>& used() const { return used_; }

private:
    std::optional<Call> declaration_of(const Term& value) const {
        if (const Object* function = side_.program.object_of(value, Object::function)) {
            for (const Decorator& decorator : function->decorators) {
                if (call_in(decorator.value).name().ends_with("fixture")) {
                    return call_in(decorator.value);
                }
            }
        }
        return std::nullopt;
    }

    void add_definitions(const Scope& scope) {
        for (const auto& [own_name, binding] : scope.names) {
            const std::optional<Call> declaration = declaration_of(binding.value);
            if (!declaration) {
                continue;
            }
            const Term alias = declaration->keyword("name");
            const std::string name = alias ? alias->text : own_name;
            const bool is_method = scope.parent != nullptr;
            defined_.emplace(
                name, Fixture{name, binding.value, declaration->keyword("params"), is_method});
            const Term automatic = declaration->keyword("autouse");
            if (automatic && truth_of(automatic).value_or(true)) {
                automatic_.insert(name);
            }
        }
    }

    std::optional<Fixture> find(const std::string& name) {
        if (const auto found = defined_.find(name); found != defined_.end()) {
            return found->second;
        }
        for (Module* module : modules_) {
            const Term imported = interpreter_.global(*module, name);
            if (const std::optional<Call> declaration = declaration_of(imported)) {
                return Fixture{name, imported, declaration->keyword("params")};
            }
        }
        return std::nullopt;
    }

    const Side& side_;
    Test unused_;
    Recorder recorder_{unused_};
    Interpreter interpreter_{side_, recorder_};
    std::vector<Module*> modules_;
    std::map<std::string, Fixture> defined_;
    std::set<std::string> automatic_;
    std::set<std::string> seen_;
    std::vector<Fixture> used_;
};

}  // namespace

std::vector<Fixture> fixtures_of(const Side& side, const CollectedTest& test) {
    FixtureFinder finder(side, test);
    finder.use_automatic_ones();
    for (const Decorator& mark : test.marks) {
        const Call call = call_in(mark.value);
        for (const Term& name : call.name() == "usefixtures" ? call.positional : Terms{}) {
            finder.use(name->text);
        }
    }
    const Object& function = *side.program.object_of(test.function, Object::function);
    for (const std::string& name : requested_names(*function.node)) {
        finder.use(name);
    }
    return finder.used();
}

std::vector<Module*> conftests_of(const Side& side, const Module& module) {
    std::vector<Module*> conftests;
    std::string_view folder = module.path;
    while (!folder.empty()) {
        folder = folder_above(folder);
        if (Module* conftest = side.find_file(std::string(folder) + "conftest.py")) {
            conftests.push_back(conftest);
        }
    }
    return conftests;
}

std::vector<std::string> requested_names(const Node& function) {
    std::vector<std::string> names;
    for (const Node& parameter : function["parameters"].children) {
        const std::string_view name = name_of_parameter(parameter);
        if (!parameter.text.starts_with('*') && parameter.find("value") == nullptr &&
            !name.empty() && name != "self" && name != "cls") {
            names.emplace_back(name);
        }
    }
    return names;
}

}  // namespace specgate::inline assertions::reading::python
