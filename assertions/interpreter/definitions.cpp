// How the interpreter reads functions and types, and finds the tests among them.
#include <algorithm>
#include <string>

#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/marks.h"
#include "assertions/interpreter/interpreter.h"
#include "assertions/interpreter/production.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

// The line that names a function, below its annotations.
SourceLine heading_of(const Code& function, const SourceFile& file) {
    for (int line = function.line; line <= function[1].line; ++line) {
        if (contains(file.lines(line, line).text, function.text)) {
            return file.lines(line, line);
        }
    }
    return file.lines(function.line, function.line);
}

}  // namespace

void Interpreter::load(Program& program, Module& module) {
    if (module.scope != nullptr) {
        return;
    }
    module.scope = &program.new_scope(&module, nullptr);
    Recorder recorder(module.top_level);
    Interpreter interpreter(program, module, recorder);
    interpreter.start_.reset();
    interpreter.group_ = &program.new_group({.scope = module.scope});
    const Recorder::Block whole(recorder);
    interpreter.frame_ = {whole.depth(), 0, whole.depth()};
    interpreter.run_block(module.file->code());
}

Term Interpreter::define_function(const Code& code) {
    if (scope_->module->is_opaque && active_functions_.empty() && !is_assertion_helper(code)) {
        return make_name(code.text);
    }
    Object function{.code = &code, .scope = scope_};
    if (group_ != nullptr) {
        function.shadows_namesake = scope_->names.contains(code.text);
        function.bypasses = recorder_.bypasses();
    }
    return program_.define(make_name(function_name), function);
}

// A function with a name can be called before the line that defines it.
void Interpreter::hoist(const Code& code) {
    if (code.shape != Shape::function || code.text.empty() || code[1].is_nothing()) {
        return;
    }
    // A test that a macro declares has a title, which no code can call, and no list of parameters.
    if (code[0].is_nothing() && code.has_mark("test")) {
        return;
    }
    const Term function = define_function(code);
    if (const auto earlier = scope_->names.find(code.text);
        earlier != scope_->names.end() && is_function(earlier->second.value)) {
        program_.object_of(function)->overloaded = earlier->second.value;
    }
    journal_.write(*scope_, code.text, {function});
    const bool may_be_extension = language().method_lookup == MethodLookup::receiver_this;
    if (group_ != nullptr && (scope_->is_shared || may_be_extension)) {
        journal_.write(*scope_->module->scope, "." + code.text, {function});
    }
}

std::vector<Mark> Interpreter::marks_of(const Code& definition) {
    std::vector<Mark> marks;
    for (const Code& code : definition.marks) {
        const Code& name = code.shape == Shape::call ? code[0] : code;
        Call mark{name.shape == Shape::member ? make_member(make_name(name[0].text), name.text)
                                              : make_name(name.text)};
        if (code.shape == Shape::call) {
            add_arguments(mark, code);
        }
        marks.push_back({mark.as_term(), file().lines(code.line, code.last_line)});
    }
    return marks;
}

void Interpreter::declare_by_marks(const Code& code) {
    if (group_ == nullptr || code[1].is_nothing()) {
        return;
    }
    const Term function = define_function(code);
    const std::vector<Mark> marks = marks_of(code);
    const auto has_mark = [&](bool (*test)(const Call&)) {
        return std::ranges::any_of(marks,
                                   [&](const Mark& mark) { return test(call_in(mark.call)); });
    };
    const std::string name = plain_name(code.text);
    const auto is_named_as_test = language().is_named_as_test;
    if (has_mark(is_test_mark) || (is_named_as_test != nullptr && is_named_as_test(code, *this))) {
        const auto is_namesake = [&](const DeclaredTest& test) {
            return test.group == group_ && test.name == code.text;
        };
        const bool shadows =
            language().redefinition_replaces && std::erase_if(module_.tests, is_namesake) > 0;
        add_test({.group = group_,
                  .name = code.text,
                  .body = function,
                  .line = heading_of(code, file()),
                  .marks = marks,
                  .shadows_namesake = shadows});
        return;
    }
    scope_->module->functions.emplace_back(code.text, function);
    if (has_mark(is_set_up_mark) || is_listed(name, "setup constructor initializeasync")) {
        group_->set_ups.push_back(function);
    } else if (has_mark(is_tear_down_mark) || name == "teardown") {
        group_->tear_downs.push_back(function);
    }
    for (const Mark& mark : marks) {
        const Call call = call_in(mark.call);
        if (const Term alias = call.keyword("name"); alias && call.verb == "dataprovider") {
            journal_.write(*scope_, alias->text, {function});
        }
    }
}

// A subclass runs the tests that it inherits, or what it overrides them with.
void Interpreter::inherit_tests(const Group& base, Group& heir) {
    const auto is_of_base = [&](const DeclaredTest& test) { return test.group == &base; };
    for (DeclaredTest& test : filtered(base.scope->module->tests, is_of_base)) {
        const auto overrides = [&](const DeclaredTest& own) {
            return own.group == &heir && own.name == test.name;
        };
        if (std::ranges::none_of(module_.tests, overrides)) {
            const Binding* own = find_value(heir.scope->names, test.name);
            test.body = own == nullptr ? test.body : own->value;
            test.group = &heir;
            test.setting = digest_of(heir.title);
            module_.tests.push_back(std::move(test));
        }
    }
}

Term Interpreter::define_type(const Code& code) {
    Scope& outer = *scope_;
    Group& group =
        program_.new_group({.parent = group_, .title = code.text, .marks = marks_of(code)});
    const Inner members(*this, &outer);
    group.scope = scope_;
    scope_->is_shared = true;
    scope_->group = &group;
    Group* outer_group = std::exchange(group_, group_ == nullptr ? nullptr : &group);

    Term type =
        make_term({.form = Form::name, .text = code.text, .operands = add_bases(code[0], group)});
    // Of production code's types, only those that group constants are looked into.
    if (!outer.module->is_opaque || !code.holds(Shape::function)) {
        type = program_.define(type, {.kind = Object::type, .code = &code, .scope = scope_});
        define_members(code, type, outer);
    }
    group_ = outer_group;
    return type;
}

// Gives the bases as types, whether the tests define them or not.
Terms Interpreter::add_bases(const Code& bases, Group& group) {
    Terms types;
    for (const Code& base : bases.parts) {
        const Term type = evaluate(base.shape == Shape::call ? base[0] : base);
        if (const Object* parent = program_.object_of(type);
            parent != nullptr && parent->kind == Object::type) {
            scope_->bases.push_back(parent->scope);
            group.bases.push_back(parent->scope->group);
        } else if (base.holds(Shape::function)) {
            evaluate(base);  // Kotest takes its tests as an argument.
        }
        if (type->text != group.title) {
            types.push_back(as_type(type));
        }
    }
    return types;
}

void Interpreter::define_members(const Code& code, const Term& type, Scope& outer) {
    // As by each GoogleTest of one fixture.
    const bool is_reopened = std::ranges::any_of(
        code[0].parts, [&](const Code& base) { return base.is_name(code.text); });
    if (!is_reopened && !code.text.empty()) {
        journal_.write(outer, code.text, {type});
        outer.module->type_scopes.push_back(scope_);
    }
    run_statement(code[1]);
    if (!is_reopened) {
        forget_literals(code[1]);
    }
    for (const Group* base : group_ != nullptr ? group_->bases : std::vector<Group*>{}) {
        inherit_tests(*base, *group_);
    }
}

}  // namespace specgate::inline assertions::reading
