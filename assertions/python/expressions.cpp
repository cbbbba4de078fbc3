// How the interpreter turns an expression into a term.
#include <algorithm>
#include <cctype>

#include "assertions/model/folding.h"
#include "assertions/python/interpreter.h"
#include "assertions/python/operators.h"
#include "assertions/syntax/literals.h"

namespace specgate::inline assertions::reading::python {
namespace {

Term read_constant(const Node& node) {
    if (node.kind == "integer" || node.kind == "float") {
        return make_number(read_number(node.text));
    }
    if (node.kind == "true" || node.kind == "false") {
        return make_boolean(node.kind == "true");
    }
    return node.kind == "none" ? make_null() : nullptr;
}

// `body.get("a").get("b")` fails without "a", just as `body["a"]` does.
const Term& required(const Term& object) {
    const bool is_optional =
        is_operation(object, op::fallback) && has_form(object->operands[1], Form::null);
    return is_optional ? object->operands[0] : object;
}

}  // namespace

Term Interpreter::evaluate(const Node& node) {
    using Evaluator = Term (Interpreter::*)(const Node&);
    static const std::map<std::string_view, Evaluator> evaluators = {
        {"identifier", &Interpreter::evaluate_name},
        {"attribute", &Interpreter::evaluate_attribute},
        {"subscript", &Interpreter::evaluate_subscript},
        {"call", &Interpreter::evaluate_call},
        {"string", &Interpreter::evaluate_string},
        {"concatenated_string", &Interpreter::evaluate_string},
        {"list", &Interpreter::evaluate_list},
        {"tuple", &Interpreter::evaluate_list},
        {"set", &Interpreter::evaluate_list},
        {"expression_list", &Interpreter::evaluate_list},
        {"dictionary", &Interpreter::evaluate_dictionary},
        {"list_comprehension", &Interpreter::evaluate_comprehension},
        {"set_comprehension", &Interpreter::evaluate_comprehension},
        {"dictionary_comprehension", &Interpreter::evaluate_comprehension},
        {"generator_expression", &Interpreter::evaluate_comprehension},
        {"binary_operator", &Interpreter::evaluate_operator},
        {"boolean_operator", &Interpreter::evaluate_operator},
        {"unary_operator", &Interpreter::evaluate_operator},
        {"not_operator", &Interpreter::evaluate_operator},
        {"comparison_operator", &Interpreter::evaluate_comparison},
        {"conditional_expression", &Interpreter::evaluate_conditional},
        {"assignment", &Interpreter::evaluate_assignment},
        {"named_expression", &Interpreter::evaluate_assignment},
        {"augmented_assignment", &Interpreter::evaluate_augmented_assignment},
        {"lambda", &Interpreter::define_function},
        {"yield", &Interpreter::evaluate_yield},
    };
    ++steps_;
    const auto found = evaluators.find(node.kind);
    return found == evaluators.end() ? evaluate_other(node) : (this->*found->second)(node);
}

Term Interpreter::evaluate_name(const Node& node) {
    return look_up(node.text);
}

Term Interpreter::evaluate_attribute(const Node& node) {
    const std::string_view name = node["attribute"].text;
    change_in_place(node["object"], name);
    const Term value = attribute(required(evaluate(node["object"])), name);
    const auto overwritten = overwritten_.find(value->identity);
    return overwritten == overwritten_.end() ? value : read(overwritten->second);
}

Term Interpreter::evaluate_subscript(const Node& node) {
    const Term collection = required(evaluate(node["value"]));
    const Term key = evaluate(node["subscript"]);
    if (node["subscript"].kind == "slice") {
        return fold(op::slice, {collection, key});
    }
    const Term value = fold_item(collection, key);
    const auto overwritten = overwritten_.find(value->identity);
    return overwritten == overwritten_.end() ? value : read(overwritten->second);
}

Term Interpreter::evaluate_string(const Node& node) {
    Terms pieces;
    for (const Node& part : node.children) {
        if (part.kind == "string_content") {
            pieces.push_back(make_text(read_string_content(node.at(0).text, part.text)));
        } else if (part.kind == "interpolation") {
            pieces.push_back(evaluate(part["expression"]));
        } else if (part.kind == "string") {
            pieces.push_back(evaluate_string(part));
        }
    }
    return fold(op::concat, pieces);
}

Term Interpreter::evaluate_operator(const Node& node) {
    const std::string_view symbol = node.kind == "not_operator" ? "not" : node["operator"].text;
    if (const Node* argument = node.find("argument")) {
        const Term value = evaluate(*argument);
        return symbol == "-" ? fold("-", {make_number(0), value}) : fold(symbol, {value});
    }
    const Term left = evaluate(node["left"]);
    if (node.kind == "boolean_operator") {
        const Recorder::Block short_circuit(recorder_);
        recorder_.guard(symbol == "and" ? left : fold("not", {left}));
        return fold(symbol, {left, evaluate(node["right"])});
    }
    const Term right = evaluate(node["right"]);
    if (symbol == "%" && has_form(left, Form::text)) {
        return format_with_percent(left->text,
                                   has_form(right, Form::list) ? right->operands : Terms{right});
    }
    return symbol == "-" ? subtract(left, right) : fold(symbol, {left, right});
}

Term Interpreter::evaluate_comparison(const Node& node) {
    Term chain = make_boolean(true);
    Term left;
    std::string_view symbol;
    for (const Node& part : node.children) {
        if (part.field == "operators") {
            symbol = part.kind;
            continue;
        }
        const Term right = evaluate(part);
        if (left) {
            // The test asks whether the code changed what it was handed.
            const bool is_in_doubt =
                symbol == "==" && right->literal && handed_over_.contains(left->identity);
            const Term subject = is_in_doubt ? fold(op::changed, {left}) : left;
            chain = fold("and", {chain, compare(symbol, subject, right)});
        }
        left = right;
    }
    return chain;
}

Term Interpreter::evaluate_conditional(const Node& node) {
    Terms choice = {evaluate(node.at(1))};
    for (const size_t branch : {0, 2}) {
        const Recorder::Block block(recorder_);
        recorder_.guard(branch == 0 ? choice[0] : fold("not", {choice[0]}));
        choice.push_back(evaluate(node.at(branch)));
    }
    return fold(op::choice, choice);
}

// A fixture's value is what it yields; a context manager runs its block there.
Term Interpreter::evaluate_yield(const Node& node) {
    const Term value = node.children.empty() ? make_null() : evaluate(node.at(0));
    frame_->returns.emplace_back(recorder_.path_from(frame_->depth), value);
    if (const Continuation block = std::exchange(frame_->on_yield, nullptr)) {
        block(value);
    }
    return make_null();
}

Term Interpreter::evaluate_other(const Node& node) {
    if (Term constant = read_constant(node)) {
        return constant;
    }
    if (node.kind == "parenthesized_expression" || node.kind == "await") {
        return evaluate(node.at(0));
    }
    if (node.children.empty()) {
        std::string text(node.text);
        std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0; });
        return make_name(text);
    }
    Terms operands;
    for (const Node& child : node.children) {
        operands.push_back(evaluate(child));
    }
    return fold("python " + std::string(node.kind), operands);
}

}  // namespace specgate::inline assertions::reading::python
