// How the interpreter follows imports by dotted names. A file is read only once a name from it is
// used, since most imports lead into production code that no assertion depends on.
#include <string>

#include "assertions/frameworks/responses.h"
#include "assertions/interpreter/interpreter.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {

Term Interpreter::evaluate_package(const Code& code) {
    const Object package{.kind = Object::package, .scope = scope_, .path = code.text};
    if (code[0].is_nothing()) {
        return package_term(package);
    }
    if (!code[0].is_name("*")) {
        return program_.define(make_name(code[0].text),
                               {.kind = Object::alias, .scope = scope_, .path = code.text});
    }
    if (const Module* module = load_package(package)) {
        std::vector<Scope*>& bases = scope_->module->scope->bases;
        bases.insert(bases.begin(), module->scope);
    }
    return make_null();
}

// `a.b` is the same term whether it is imported whole or reached through `a`.
Term Interpreter::package_term(const Object& package) {
    Term term;
    for (const std::string& step : split(package.path, '.')) {
        term = term ? make_member(term, step) : make_name(step);
    }
    return program_.define(term ? term : make_name(package.path), package);
}

// Null for a package from outside the repository, and for a folder without a file of its own.
Module* Interpreter::load_package(const Object& package) {
    constexpr int deepest_import = 24;
    Module* module = program_.find_package(package);
    if (module == nullptr || program_.import_depth >= deepest_import) {
        return nullptr;
    }
    ++program_.import_depth;
    load(program_, *module);
    module->is_imported = true;
    --program_.import_depth;
    return module;
}

Term Interpreter::package_member(const Object& package, std::string_view name) {
    Module* module = load_package(package);
    if (Term value =
            module == nullptr ? nullptr : read_from(module->scope->find_holder(name), name)) {
        return value;
    }
    Object inner{.kind = Object::package, .scope = package.scope, .path = package.path};
    inner.path.append(package.path.ends_with('.') ? "" : ".").append(name);
    if (program_.find_package(inner) != nullptr) {
        return package_term(inner);
    }
    const Term known =
        module == nullptr ? library_constant(package_term(package), name) : make_name(name);
    return known ? known : package_term(inner);
}

// What `from a import b` has bound, looked up at last. The depth ends a cycle of imports.
Term Interpreter::resolve_alias(const Term& value) {
    const Object* alias = program_.object_of(value);
    if (alias == nullptr || alias->kind != Object::alias) {
        return value;
    }
    ++program_.import_depth;
    Term resolved = package_member(*alias, value->text);
    --program_.import_depth;
    return resolved;
}

}  // namespace specgate::inline assertions::reading
