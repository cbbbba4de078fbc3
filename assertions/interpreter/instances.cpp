// How the interpreter makes objects of the tests' own types, and binds their methods to them.
#include <algorithm>

#include "assertions/interpreter/interpreter.h"

namespace specgate::inline assertions::reading {
namespace {

// Whether a method other than the constructor sets a field, or adds to it.
bool changes_field(const Code& type, std::string_view field, std::string_view constructor) {
    const auto is_field = [&](const Code& code) {
        return code.shape == Shape::member && code.text == field;
    };
    const auto changes = [&](const Code& code) {
        const bool sets = code.shape == Shape::assign || code.shape == Shape::declare;
        return (sets && (is_field(code[0]) || is_field(code[0][0]))) ||
               (code.text == "append" && is_field(code[0]));
    };
    return std::ranges::any_of(type[1].parts, [&](const Code& member) {
        return !member[0].is_name(constructor) && member.find_part(changes) != nullptr;
    });
}

}  // namespace

Term Interpreter::make_instance(const Term& term, std::vector<Scope*> types) {
    Scope& fields = program_.new_scope(scope_->module, nullptr);
    fields.bases = std::move(types);
    return program_.define(term, {.kind = Object::instance, .scope = &fields});
}

Term Interpreter::instantiate(const Object& type, const Call& call) {
    Term instance = make_instance(call_unknown(call), {type.scope});
    const std::string_view name = language().constructor_name;
    if (name.empty()) {
        return instance;
    }
    Scope& fields = *program_.object_of(instance)->scope;
    if (const Term constructor = own_member(instance, name); is_function(constructor)) {
        call_function({constructor, call.positional, call.keywords});
    } else {
        fill_fields(fields, (*type.code)[1], call);
    }
    // The code under test may call any method, so a counter or a flag may have any value.
    for (const auto& [field, binding] : fields.members()) {
        if (binding.value->literal && changes_field(*type.code, field, name)) {
            journal_.write(fields, field, {make_member(instance, field)});
        }
    }
    return instance;
}

// A record takes its arguments in the order in which it declares its fields.
void Interpreter::fill_fields(Scope& fields, const Code& declarations, const Call& call) {
    size_t position = 0;
    for (const Code& field : declarations.parts) {
        const bool is_field = field.shape == Shape::declare && field.text == "field";
        if (const Term value = is_field ? call.argument(position++, field[0].text) : nullptr) {
            journal_.write(fields, field[0].text, {value});
        }
    }
}

// A method that takes its object as the first argument. A property gives its value instead.
Term Interpreter::bind_method(const Term& function, const Term& object) {
    Object method = *program_.object_of(function);
    const Object& owner = *program_.object_of(object);
    const bool binds = owner.kind == Object::instance ? !method.has_mark("staticmethod")
                                                      : method.has_mark("classmethod");
    if (!binds || method.self) {
        return function;
    }
    method.self = owner.self ? owner.self : object;
    const Term bound_method = program_.define(function, method);
    return method.has_mark("property") ? call_function({bound_method}) : bound_method;
}

// `super`: the current method's object, with only the types that come after the method's own.
Term Interpreter::view_as_parent() {
    const Object* instance = program_.object_of(frame_.self);
    if (instance == nullptr || instance->kind != Object::instance) {
        return make_name("super");
    }
    std::vector<Scope*> types = instance->scope->lineage();
    const auto own = std::ranges::find(types, frame_.type);
    types.erase(types.begin(), own == types.end() ? own : own + 1);
    Term view = make_instance(frame_.self, types);
    program_.object_of(view)->self = frame_.self;
    return view;
}

}  // namespace specgate::inline assertions::reading
