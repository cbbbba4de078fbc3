// Finds the fixtures that a test uses, in its class, its module and the conftest.py files.

#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "assertions/pytest/items.h"
#include "support/lists.h"

namespace specgate::inline assertions::reading::pytest {
namespace {

bool imports_test_code(const Object& object, Program& program) {
    const Module* source = object.kind == Object::alias ? program.find_package(object) : nullptr;
    return source != nullptr && !source->is_production;
}

// Each fixture comes after those that it uses.
void use_fixture(const std::string& name, Fixtures& unused, std::vector<Fixture>& used,
                 Program& program) {
    const auto definition = unused.extract(name);
    if (definition.empty()) {
        return;
    }
    const Term& function = definition.mapped().function;
    for (const std::string& needed : requested_names(*program.object_of(function)->code)) {
        use_fixture(needed, unused, used, program);
    }
    used.push_back({name, function});
}

}  // namespace

// `owner` is a module, or the object that a class's tests run on.
Fixtures fixtures_in(const Term& owner, Interpreter& interpreter) {
    Program& program = interpreter.program();
    Fixtures fixtures;
    for (const auto& [name, binding] : program.object_of(owner)->scope->members()) {
        const Object* member = program.object_of(binding.value);
        if (member == nullptr ||
            (!member->has_mark("fixture") && !imports_test_code(*member, program))) {
            continue;
        }
        const Term function = interpreter.own_member(owner, name);
        const Mark* mark =
            is_function(function) ? program.object_of(function)->find_mark("fixture") : nullptr;
        if (mark != nullptr) {
            const Call decorator = call_in(mark->call);
            const Term alias = decorator.keyword("name");
            fixtures.insert({alias ? alias->text : name, {function, decorator}});
        }
    }
    return fixtures;
}

std::vector<Fixture> fixtures_used_by(const Item& item, const Fixtures& fixtures,
                                      Program& program) {
    std::vector<std::string> names;
    for (const auto& [name, definition] : fixtures) {
        const Term automatic = definition.decorator.keyword("autouse");
        if (automatic && truth_of(automatic) != false) {
            names.push_back(name);
        }
    }
    for (const Mark& decorator : item.decorators) {
        if (const Call call = call_in(decorator.call); call.name() == "usefixtures") {
            append(names, names_in(make_list(call.positional)));
        }
    }
    append(names, requested_names(*program.object_of(item.function)->code));
    Fixtures unused = fixtures;
    std::vector<Fixture> used;
    for (const std::string& name : names) {
        use_fixture(name, unused, used, program);
    }
    return used;
}

// The parameters that pytest has to fill: all but `self` and those with a default.
std::vector<std::string> requested_names(const Code& function) {
    std::vector<std::string> names;
    for (const Code& parameter : function[0].parts) {
        if (parameter.shape == Shape::name && !is_listed(parameter.text, "self cls")) {
            names.push_back(parameter.text);
        }
    }
    return names;
}

}  // namespace specgate::inline assertions::reading::pytest
