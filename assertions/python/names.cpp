// How the interpreter finds what a name or an attribute stands for, imports included.
#include <algorithm>

#include <fmt/format.h>

#include "assertions/model/flow.h"
#include "assertions/python/exports.h"
#include "assertions/python/externals.h"
#include "assertions/python/interpreter.h"
#include "support/text.h"

namespace specgate::inline assertions::reading::python {
namespace {

constexpr int deepest_import = 24;

std::string join_names(std::string_view module, std::string_view member) {
    return fmt::format("{}{}{}", module, module.ends_with('.') ? "" : ".", member);
}

// A field that a class sets in several places may have been set by the code under test.
bool is_set_repeatedly(const Node& type, std::string_view name) {
    size_t count = 0;
    for (const std::string_view change : {" = ", " += ", " -= ", ".append(", "["}) {
        const std::string pattern = fmt::format("self.{}{}", name, change);
        for (size_t at = type.text.find(pattern); at != std::string_view::npos;
             at = type.text.find(pattern, at + 1)) {
            ++count;
        }
    }
    return count > 1;
}

bool has_decorator(const Object& function, std::string_view name) {
    return std::ranges::any_of(function.decorators, [&](const Decorator& decorator) {
        return call_in(decorator.value).name().ends_with(name);
    });
}

}  // namespace

void Interpreter::run_module(Module& module) {
    if (module.has_run) {
        return;
    }
    module.has_run = true;
    Recorder recorder(module.top_level);
    Interpreter interpreter(side_, recorder);
    Frame frame{.scope = &module.scope};
    interpreter.frame_ = &frame;
    interpreter.import_depth_ = import_depth_;
    interpreter.run_block(module.syntax.root);
}

Term Interpreter::global(Module& module, std::string_view name) {
    std::set<const Module*> searched;
    return find_global(module, name, searched);
}

// Star imports may form cycles, and may lead to one module in many ways.
Term Interpreter::find_global(Module& module, std::string_view name,
                              std::set<const Module*>& searched) {
    if (import_depth_ >= deepest_import || !searched.insert(&module).second) {
        return nullptr;
    }
    ++import_depth_;
    run_module(module);
    const Binding* binding = module.scope.find(name);
    Term value = binding == nullptr ? nullptr : read(*binding);
    const std::vector<std::string> stars = module.star_imports;
    for (auto star = stars.rbegin(); !value && star != stars.rend(); ++star) {
        Module* source = side_.find_module(*star, module);
        value = source == nullptr ? nullptr : find_global(*source, name, searched);
    }
    --import_depth_;
    return value ? as_seen_by_tests(module, name, value) : nullptr;
}

Term Interpreter::look_up(std::string_view name) {
    for (const Scope* outer = &scope(); outer != nullptr; outer = outer->parent) {
        if (const Binding* binding = outer->find(name)) {
            return read(*binding);
        }
    }
    const Term imported = global(module(), name);
    return imported ? imported : external_name(name);
}

Term Interpreter::read(const Binding& binding) {
    if (const Object* import = side_.program.object_of(binding.value, Object::import)) {
        return resolve_import(*import);
    }
    add_inputs(recorder_.place.inputs, binding.inputs);
    return binding.value;
}

Term Interpreter::import_module(const std::string& name, Module& importer) {
    return side_.program.define(
        make_name(name), {.kind = Object::module, .scope = &importer.scope, .module_name = name});
}

Term Interpreter::resolve_import(const Object& import) {
    Term module = import_module(import.module_name, *import.scope->module);
    return import.member.empty() ? module : attribute(module, import.member);
}

Term Interpreter::module_attribute(const Object& module, std::string_view name) {
    Module& importer = *module.scope->module;
    const std::string full_name = join_names(module.module_name, name);
    Module* found = side_.find_module(module.module_name, importer);
    const bool is_submodule = side_.find_module(full_name, importer) != nullptr;
    if (Term value = found == nullptr ? nullptr : global(*found, name)) {
        return value;
    }
    if (found != nullptr && !is_submodule) {
        return make_name(name);
    }
    const Term external = external_name(full_name);
    const bool may_be_module = external->text == full_name && external->operands.empty();
    return may_be_module ? import_module(full_name, importer) : external;
}

const Binding* Interpreter::find_attribute(const Term& object, std::string_view name) {
    const Object* holder = side_.program.object_of(object, Object::instance);
    holder = holder != nullptr ? holder : side_.program.object_of(object, Object::type);
    if (holder == nullptr) {
        return nullptr;
    }
    if (const Binding* own = holder->scope->find(name)) {
        return own;
    }
    for (const Term& parent : holder->parents) {
        for (const Object* ancestor : lineage_of(side_, parent)) {
            if (const Binding* inherited = ancestor->scope->find(name)) {
                return inherited;
            }
        }
    }
    return nullptr;
}

Term Interpreter::attribute(const Term& object, std::string_view name) {
    if (const Object* module = side_.program.object_of(object, Object::module)) {
        return module_attribute(*module, name);
    }
    const Object* instance = side_.program.object_of(object, Object::instance);
    const Binding* binding = find_attribute(object, name);
    if (binding == nullptr) {
        // What a test case inherits from elsewhere is like a fixture: `self.client` is `client`.
        const bool is_test_case = instance != nullptr && has_form(object, Form::name);
        return is_test_case ? make_name(name) : external_attribute(object, name);
    }
    Term value = read(*binding);
    const Object* function = side_.program.object_of(value, Object::function);
    if (function == nullptr) {
        const bool may_have_changed = instance != nullptr && instance->node != nullptr &&
                                      value->literal && is_set_repeatedly(*instance->node, name);
        const Object* type = side_.program.object_of(object, Object::type);
        if (type != nullptr) {
            return as_seen_by_tests(*type->scope->module, name, value);
        }
        return may_have_changed ? make_member(object, name) : value;
    }
    const bool is_own = instance != nullptr && instance->scope->names.contains(name);
    const bool binds = instance != nullptr || has_decorator(*function, "classmethod");
    if (!binds || is_own || has_decorator(*function, "staticmethod")) {
        return value;
    }
    Object method = *function;
    const bool is_super = instance != nullptr && instance->self;
    if (!method.self) {
        method.self = is_super ? instance->self : object;
    }
    Term bound = side_.program.define(value, method);
    return has_decorator(method, "property") ? call_function({bound}) : bound;
}

void Interpreter::run_import(const Node& statement) {
    const std::string from(statement["module_name"].text);
    for (const Node& item : statement.children) {
        if (item.kind == "wildcard_import") {
            module().star_imports.push_back(from);
        }
        if (item.field != "name") {
            continue;
        }
        const bool has_alias = item.kind == "aliased_import";
        const std::string name =
            has_alias ? std::string(item["name"].text) : split(item.text, '.')[0];
        const Object import{.kind = Object::import,
                            .scope = &scope(),
                            .module_name = from.empty() ? name : from,
                            .member = from.empty() ? "" : name};
        const std::string local = has_alias ? std::string(item["alias"].text) : name;
        scope().names[local] = {side_.program.define(make_name(name), import)};
    }
}

}  // namespace specgate::inline assertions::reading::python
