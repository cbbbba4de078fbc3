// How the interpreter follows the changes to variables, attributes and collections.
#include <algorithm>

#include "assertions/model/folding.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"
#include "assertions/python/interpreter.h"

namespace specgate::inline assertions::reading::python {
namespace {

// `500 if slow else 200` is as much a constant as `200` is.
bool is_constant(const Term& value) {
    return value->literal || (is_operation(value, op::choice) && is_constant(value->operands[1]) &&
                              is_constant(value->operands[2]));
}

Binding binding_of(const Term& value, const Recorder::Place& place) {
    Binding binding{value, place.inputs};
    binding.inputs.push_back(
        {is_constant(value) ? Input::constant : Input::measurement, place.line});
    return binding;
}

Scope* find_holder(Scope* scope, std::string_view name) {
    while (scope != nullptr && !scope->names.contains(name)) {
        scope = scope->parent;
    }
    return scope;
}

}  // namespace

void Interpreter::bind(std::string_view name, const Term& value) {
    Scope* holder =
        scope().outer_names.contains(name) ? find_holder(scope().parent, name) : nullptr;
    if (holder == nullptr || holder->parent == nullptr) {
        scope().names[std::string(name)] = binding_of(value, recorder_.place);
        return;
    }
    // Only the code under test knows whether it calls a callback, and how often.
    const Term changed = callback_depth_ > 0 ? fold(op::changed, {value}) : value;
    holder->names[std::string(name)] = binding_of(changed, recorder_.place);
}

void Interpreter::assign(const Node& target, const Term& value) {
    if (target.kind == "identifier" ||
        (target.kind == "as_pattern_target" && target.children.empty())) {
        bind(target.text, value);
    } else if (target.kind == "attribute" || target.kind == "subscript") {
        assign_attribute(target, value);
    } else if (is_one_of(target.kind, {"as_pattern_target", "parenthesized_expression"})) {
        assign(target.at(0), value);
    } else {
        for (size_t index = 0; index < target.children.size(); ++index) {
            assign(target.at(index), fold_item(value, make_number(static_cast<double>(index))));
        }
    }
}

void Interpreter::assign_attribute(const Node& target, const Term& value) {
    const bool is_item = target.kind == "subscript";
    const Node& owner = target[is_item ? "value" : "object"];
    const Term object = evaluate(owner);
    Object* definition = definition_of(object);
    if (definition != nullptr && target["attribute"].text == "__test__" &&
        truth_of(value) == false) {
        definition->decorators.push_back({make_name("skip"), recorder_.place.line});
        return;
    }
    const Object* instance = side_.program.object_of(object, Object::instance);
    if (instance != nullptr && !is_item) {
        const Term stored = callback_depth_ > 0 ? fold(op::changed, {value}) : value;
        instance->scope->names[std::string(target["attribute"].text)] =
            binding_of(stored, recorder_.place);
        return;
    }
    const Term key = is_item ? evaluate(target["subscript"]) : make_text(target["attribute"].text);
    const Term place = is_item ? fold_item(object, key) : attribute(object, key->text);
    if (is_collection(object)) {
        set_item(owner, key, value);
    } else if (is_request(source_of(object)) && recorder_.is_reachable()) {
        const Term overwritten = fold(op::choice, {recorder_.path_from(0), value, place});
        overwritten_[place->identity] = binding_of(overwritten, recorder_.place);
    } else {
        recorder_.call(Call{make_name("setattr"), {object, key, value}}.as_term());
    }
}

// The binding of a variable that may be changed in place. Tests don't change a module's own.
Binding* Interpreter::find_variable(const Node& variable) {
    Scope* holder = variable.kind == "identifier" ? find_holder(&scope(), variable.text) : nullptr;
    if (holder == nullptr || (holder->parent == nullptr && holder != &scope())) {
        return nullptr;
    }
    return &holder->names.find(variable.text)->second;
}

// A collection that is changed in place is no longer the literal that it began as.
void Interpreter::change_in_place(const Node& variable, std::string_view method) {
    const bool adds = is_one_of(method, {"append", "add"});
    const bool removes = is_one_of(method, {"pop", "remove", "discard", "clear"});
    const bool changes =
        adds || removes || is_one_of(method, {"extend", "insert", "update", "setdefault"});
    Binding* binding = changes ? find_variable(variable) : nullptr;
    if (binding == nullptr) {
        return;
    }
    const Term value = binding->value;
    if (adds && is_operation(value, op::choice)) {
        *binding = binding_of(fold(op::grown, {}), recorder_.place);
    } else if (is_collection(value)) {
        *binding = binding_of(fold(adds ? op::grown : op::changed, {value}), recorder_.place);
    } else if (removes && is_request(source_of(value))) {
        *binding = binding_of(fold(op::without, {value}), recorder_.place);
    }
}

// Follows `samples.append(x)` on a local list, where it is sure to happen. False for other calls.
bool Interpreter::append_to_list(const Node& call) {
    const Node& variable = call["function"]["object"];
    const auto found = scope().names.find(variable.text);
    const bool is_list = found != scope().names.end() && has_form(found->second.value, Form::list);
    if (!is_list || call["function"]["attribute"].text != "append") {
        return false;
    }
    const Term path = recorder_.path_from(std::max(frame_->depth, frame_->any_round_depth));
    if (truth_of(path) != true) {
        return false;
    }
    Terms elements = found->second.value->operands;
    const Node& argument = call["arguments"].at(0);
    elements.push_back(with_origin(evaluate(argument), module().line_of(argument)));
    const bool is_repeated = frame_->any_round_depth != 0;
    bind(variable.text,
         is_repeated ? fold(op::each, {elements.back(), make_boolean(true)}) : make_list(elements));
    return true;
}

void Interpreter::set_item(const Node& variable, const Term& key, const Term& value) {
    Binding* binding = find_variable(variable);
    const bool is_sure = callback_depth_ == 0 && truth_of(recorder_.path_from(0)).value_or(false);
    if (binding == nullptr || !has_form(binding->value, Form::map) || !is_sure) {
        change_in_place(variable, "update");
        return;
    }
    Terms entries = binding->value->operands;
    entries.push_back(make_list({key, value}));
    *binding = binding_of(make_map(entries), recorder_.place);
}

Term Interpreter::evaluate_assignment(const Node& node) {
    if (node.kind == "named_expression") {
        Term value = evaluate(node["value"]);
        bind(node["name"].text, value);
        return value;
    }
    if (node.find("right") == nullptr) {
        return make_null();
    }
    Term value = evaluate(node["right"]);
    assign(node["left"], value);
    return value;
}

Term Interpreter::evaluate_augmented_assignment(const Node& node) {
    const std::string_view symbol = node["operator"].text;
    const Term left = evaluate(node["left"]);
    const Term right = evaluate(node["right"]);
    Term value = symbol == "-=" ? subtract(left, right)
                                : fold(symbol.substr(0, symbol.size() - 1), {left, right});
    assign(node["left"], value);
    return value;
}

}  // namespace specgate::inline assertions::reading::python
