// How the interpreter finds what a name stands for, in its own file and in others.
#include <algorithm>
#include <string>

#include "assertions/frameworks/durations.h"
#include "assertions/interpreter/interpreter.h"
#include "assertions/interpreter/production.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

// The part of a partial type, in another file, that defines a name. Null if there is none.
Scope* find_other_part(const Scope& part, std::string_view name, Program& program) {
    if (!program.language().has_partial_types || part.group == nullptr ||
        !part.module->file->mentions("partial")) {
        return nullptr;
    }
    const std::string& type = part.group->title;
    for (Module* neighbour : program.neighbours_of(*part.module)) {
        if (!neighbour->file->holds("partial class " + type) || !neighbour->file->mentions(name)) {
            continue;
        }
        Interpreter::load(program, *neighbour);
        for (Scope* other : neighbour->type_scopes) {
            if (other->group->title == type && other->names.contains(name)) {
                return other;
            }
        }
    }
    return nullptr;
}

Scope* find_in_all_parts(Scope& scope, std::string_view name, Program& program) {
    Scope* holder = scope.find_holder(name);
    return holder != nullptr ? holder : find_other_part(scope, name, program);
}

// Where every test sees every helper, a module may be mixed into the tests unseen. A subclass
// cannot, unless it is a kind of test: a migration's `change` is not the matcher of that name.
bool lends_members(const Scope& type_scope, const Language& language) {
    const std::string& title = type_scope.group->title;
    const Binding* type = find_value(type_scope.parent->names, title);
    if (language.visibility != Visibility::all_helpers || type == nullptr ||
        !is_name(type->value)) {
        return true;
    }
    const auto is_for_tests = [](const Term& one) { return has_word(one->text, "test spec"); };
    const Terms& parents = type->value->operands;
    return parents.empty() || is_for_tests(type->value) ||
           std::ranges::any_of(parents, is_for_tests);
}

}  // namespace

Scope* Interpreter::find_holder(std::string_view name) {
    // In RSpec, a nested group's `let` wins even in the blocks of an outer one.
    Scope* dynamic = language().inner_groups_override ? test_scope_ : nullptr;
    for (Scope* scope = scope_; scope != nullptr; scope = scope->parent) {
        for (; dynamic != nullptr && scope->is_shared; dynamic = dynamic->parent) {
            if (Scope* holder = dynamic->find_holder(name)) {
                return holder;
            }
        }
        if (Scope* holder = find_in_all_parts(*scope, name, program_)) {
            return holder;
        }
    }
    return instance_->names.contains(name) ? instance_ : find_among_neighbours(name);
}

Scope* Interpreter::find_among_neighbours(std::string_view name) {
    Module& module = *scope_->module;
    if (language().visibility == Visibility::imports ||
        language().visibility == Visibility::modules) {
        return nullptr;
    }
    const auto [entry, is_new] = module.borrowed.try_emplace(std::string(name));
    if (!is_new) {
        return entry->second;
    }
    const bool is_packaged = language().visibility == Visibility::package;
    for (Module* neighbour : program_.neighbours_of(module)) {
        const bool needs_prefix =
            is_packaged && folder_of(neighbour->file->path()) != folder_of(module.file->path());
        if (needs_prefix ||
            !neighbour->file->mentions(name.substr(name.starts_with('.') ? 1 : 0))) {
            continue;
        }
        load(program_, *neighbour);
        std::vector<Scope*> scopes = {neighbour->scope};
        if (!is_packaged) {
            const auto lends = [&](const Scope* type) { return lends_members(*type, language()); };
            append(scopes, filtered(neighbour->type_scopes, lends));
        }
        for (Scope* scope : scopes) {
            if (scope->names.contains(name)) {
                return entry->second = scope;
            }
        }
    }
    return nullptr;
}

Term Interpreter::read(const Binding& binding) {
    constexpr size_t most_inputs = 24;
    std::vector<Input>& inputs = recorder_.place.inputs;
    for (const Input& input : binding.inputs) {
        if (inputs.size() < most_inputs &&
            std::ranges::find(inputs, input.line, &Input::line) == inputs.end()) {
            inputs.push_back(input);
        }
    }
    return resolve_alias(binding.value);
}

// A neighbour's scope may have lost the name since it was found there.
Term Interpreter::read_from(const Scope* holder, std::string_view name) {
    const Binding* binding = holder == nullptr ? nullptr : find_value(holder->names, name);
    Term value = binding == nullptr ? nullptr : read(*binding);
    const bool is_from_production =
        value && holder->module->is_opaque && holder->module != scope_->module;
    return is_from_production ? as_seen_by_tests(*holder->module->file, name, value) : value;
}

Term Interpreter::look_up(std::string_view name) {
    if (name == "true" || name == "false") {
        return make_boolean(name == "true");
    }
    if (is_listed(name, "null nil nullptr undefined None NULL")) {
        return make_null();
    }
    Term value = find_variable(name);
    if (!value) {
        return evaluate_unknown_name(name);
    }
    const Object* object = program_.object_of(value);
    const bool is_method =
        is_function(value) && (object->is_variable || !object->code->text.empty());
    return language().calls_without_brackets && is_method ? call_function({value}) : value;
}

Term Interpreter::evaluate_unknown_name(std::string_view name) {
    if (name == "super" && language().methods_take_self) {
        return view_as_parent();
    }
    if (is_listed(name, "self super base")) {
        return make_name("this");
    }
    if (is_listed(name, "TRUE FALSE")) {
        return make_boolean(name == "TRUE");
    }
    if (name == "Infinity") {
        return make_number(std::numeric_limits<double>::infinity());
    }
    if (Term unit = time_member(nullptr, name, recorder_)) {
        return unit;
    }
    if (is_listed(name, language().bare_calls)) {
        return perform({make_name(name)});
    }
    const auto read_free_name = language().read_free_name;
    const Term known = read_free_name != nullptr ? read_free_name(name, *this) : nullptr;
    return known ? known : make_name(name);
}

Term Interpreter::module_term(Module& module, std::string_view name) {
    load(program_, module);
    module.is_imported = true;
    return program_.define(make_name(name), {.kind = Object::module, .scope = module.scope});
}

// What is no test code is known by its name alone.
Term Interpreter::evaluate_import(const Code& code) {
    if (code.text.empty()) {
        return module_term(*scope_->module, "namespace");
    }
    for (const std::string& path : program_.layout().candidates_for(code.text, file().path())) {
        if (Module* module = program_.find_module(path)) {
            const Term whole = module_term(*module, stem_of(path));
            const Binding* exported = find_value(module->scope->names, "default");
            const bool is_all =
                is_data_file(language(), path) || !module->file->holds(language().named_export);
            return exported != nullptr && is_all && !is_function(exported->value) ? read(*exported)
                                                                                  : whole;
        }
    }
    return fold("package", {make_text(code.text)});
}

// The file of test code that a prefix such as `helpers` in `helpers.check()` stands for.
Term Interpreter::module_named(std::string_view name) {
    if (language().module_name_of == nullptr) {
        return nullptr;
    }
    for (Module* neighbour : program_.neighbours_of(*scope_->module)) {
        if (language().module_name_of(neighbour->file->path()) == name) {
            return module_term(*neighbour, name);
        }
    }
    return nullptr;
}

// `this.name`.
Term Interpreter::own_field(std::string_view name) {
    if (const Binding* set = find_value(instance_->names, "@" + std::string(name))) {
        return read(*set);
    }
    for (Scope* scope = scope_; scope != nullptr; scope = scope->parent) {
        const Scope* holder =
            scope->is_shared ? find_in_all_parts(*scope, name, program_) : nullptr;
        if (holder != nullptr) {
            return read_from(holder, name);
        }
    }
    return language().has_methods_outside_types ? find_variable("." + std::string(name)) : nullptr;
}

// A member of something that the tests define, or an absent term.
Term Interpreter::own_member(const Term& object, std::string_view name) {
    const Object* owner = program_.object_of(object);
    if (owner == nullptr && is_name(object)) {
        if (object->text == "this") {
            return own_field(name);
        }
        if (is_listed(object->text, language().root_module)) {
            return module_named(name);
        }
        owner = program_.object_of(module_named(object->text));
    }
    if (owner == nullptr || owner->kind == Object::function) {
        return nullptr;
    }
    if (owner->kind == Object::package || owner->kind == Object::alias) {
        return owner->kind == Object::alias ? own_member(resolve_alias(object), name)
                                            : package_member(*owner, name);
    }
    Scope* holder = find_in_all_parts(*owner->scope, name, program_);
    if (holder == nullptr && owner->kind == Object::module &&
        language().visibility != Visibility::imports) {
        // A package or a namespace spans files.
        const Inner there(*this, owner->scope);
        holder = find_among_neighbours(name);
    }
    Term value = read_from(holder, name);
    if (!value && owner->kind == Object::instance && is_name(object)) {
        // What a test case inherits from elsewhere is like a fixture: `self.client` is `client`.
        return make_name(name);
    }
    const bool is_method = language().methods_take_self && is_function(value) && holder->is_shared;
    return is_method ? bind_method(value, object) : value;
}

}  // namespace specgate::inline assertions::reading
