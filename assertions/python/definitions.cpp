// How the interpreter defines functions and classes, and makes instances.
#include "assertions/model/folding.h"
#include "assertions/python/interpreter.h"
#include "assertions/python/iteration.h"

namespace specgate::inline assertions::reading::python {
namespace {

// The fields of a dataclass or a typing.NamedTuple.
std::vector<std::string> annotated_fields(const Node& type) {
    std::vector<std::string> fields;
    for (const Node& statement : type["body"].children) {
        if (statement.at(0).find("type") != nullptr) {
            fields.emplace_back(statement.at(0)["left"].text);
        }
    }
    return fields;
}

void fill_fields(Scope& attributes, const std::vector<std::string>& fields, const Call& call) {
    for (size_t index = 0; index < fields.size(); ++index) {
        if (const Term value = call.argument(index, fields[index])) {
            attributes.names[fields[index]] = {value};
        }
    }
}

}  // namespace

void Interpreter::run_definition(const Node& statement) {
    const Node& node =
        statement.kind == "decorated_definition" ? statement["definition"] : statement;
    std::vector<Decorator> decorators;
    for (const Node& child : statement.children) {
        if (child.kind == "decorator" && !module().is_production) {
            move_to(module().line_of(child.at(0)));
            decorators.push_back({evaluate(child.at(0)), recorder_.place.line});
        }
    }
    const bool is_class = node.kind == "class_definition";
    const Term value = is_class ? define_class(node) : define_function(node);
    if (Object* object = definition_of(value)) {
        object->decorators = decorators;
        object->bypasses = recorder_.bypasses();
        object->shadows_namesake = scope().names.contains(node["name"].text);
    }
    scope().names[std::string(node["name"].text)] = {value};
}

Object* Interpreter::definition_of(const Term& term) const {
    Object* function = side_.program.object_of(term, Object::function);
    return function != nullptr ? function : side_.program.object_of(term, Object::type);
}

// `decorator(definition)`, written as a call. Within a test, it can only be about that test.
Term Interpreter::decorate(const Term& definition, const Term& decorator) {
    const std::optional<Mark> mark = mark_of(decorator);
    if (mark && test_ != nullptr && mark->type != Bypass::retry) {
        recorder_.stop(mark->type, mark->when);
    }
    Object decorated = *definition_of(definition);
    decorated.decorators.insert(decorated.decorators.begin(), {decorator, recorder_.place.line});
    return side_.program.define(definition, decorated);
}

Term Interpreter::define_function(const Node& node) {
    Term name = make_name(node.kind == "lambda" ? node.kind : node["name"].text);
    if (module().is_production && frame_->function == nullptr && !is_assertion_helper(node)) {
        return name;
    }
    // A method does not see the names of its class.
    Scope* outer = frame_->is_class_body ? scope().parent : &scope();
    return side_.program.define(name, {.kind = Object::function, .node = &node, .scope = outer});
}

Term Interpreter::define_class(const Node& node) {
    Terms parents;
    for (const Node& parent : node["superclasses"].children) {
        if (parent.kind != "keyword_argument") {
            parents.push_back(evaluate(parent));
        }
    }
    Term name = make_term(
        {.form = Form::name, .text = std::string(node["name"].text), .operands = parents});
    // Of production code's classes, only those that group constants are looked into.
    if (module().is_production && node.holds("function_definition")) {
        return name;
    }
    Frame body{.scope = &side_.program.new_scope(&module(), &scope()), .is_class_body = true};
    Frame* outer = std::exchange(frame_, &body);
    run_block(node["body"]);
    frame_ = outer;
    return side_.program.define(
        name, {.kind = Object::type, .node = &node, .scope = body.scope, .parents = parents});
}

Term Interpreter::instantiate(const Call& call) {
    const Object& type = *side_.program.object_of(call.callee, Object::type);
    Scope& attributes = side_.program.new_scope(type.scope->module, nullptr);
    Term instance = side_.program.define(call.as_term(), {.kind = Object::instance,
                                                          .node = type.node,
                                                          .scope = &attributes,
                                                          .parents = {call.callee}});
    if (find_attribute(instance, "__init__") != nullptr) {
        perform({attribute(instance, "__init__"), call.positional, call.keywords});
    } else {
        fill_fields(attributes, annotated_fields(*type.node), call);
    }
    return instance;
}

Term Interpreter::make_record(const Call& call) {
    const Call factory = call_in(call.callee);
    std::vector<std::string> fields;
    if (factory.name() == "namedtuple" && factory.argument(1)) {
        fields = names_in(factory.argument(1));
    } else if (call.name() == "SimpleNamespace") {
        for (const Term& keyword : call.keywords) {
            fields.push_back(keyword->text);
        }
    } else {
        return nullptr;
    }
    Scope& attributes = side_.program.new_scope(nullptr, nullptr);
    fill_fields(attributes, fields, call);
    const Term record = call.keywords.empty() ? make_list(call.positional) : call.as_term();
    return side_.program.define(record, {.kind = Object::instance, .scope = &attributes});
}

// The instance, as the parents of the class that holds the current method see it.
Term Interpreter::call_super() {
    const Object* instance = side_.program.object_of(frame_->self, Object::instance);
    if (instance == nullptr || frame_->function == nullptr) {
        return make_name("super");
    }
    const std::string_view method = (*frame_->function)["name"].text;
    Terms types = instance->parents;
    std::set<const Object*> searched;
    while (!types.empty()) {
        const Object* type = side_.program.object_of(types.front(), Object::type);
        types.erase(types.begin());
        if (type == nullptr || !searched.insert(type).second) {
            continue;
        }
        types.insert(types.begin(), type->parents.begin(), type->parents.end());
        const Binding* found = type->scope->find(method);
        const Object* function =
            found == nullptr ? nullptr : side_.program.object_of(found->value, Object::function);
        if (function != nullptr && function->node == frame_->function) {
            break;
        }
    }
    Object view = *instance;
    view.parents = types;
    view.self = frame_->self;
    return side_.program.define(frame_->self, view);
}

}  // namespace specgate::inline assertions::reading::python
