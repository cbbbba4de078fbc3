// How the interpreter reads lists, dictionaries and comprehensions.
#include "assertions/model/folding.h"
#include "assertions/python/interpreter.h"
#include "assertions/python/iteration.h"

namespace specgate::inline assertions::reading::python {

// Any element may turn out to be a table's row, which a finding has to point to.
Term Interpreter::evaluate_list(const Node& node) {
    Terms elements;
    for (const Node& child : node.children) {
        const bool is_splat = child.kind == "list_splat";
        const Term value = evaluate(is_splat ? child.at(0) : child);
        if (!is_splat) {
            elements.push_back(with_origin(value, module().line_of(child)));
        } else if (const std::optional<Terms> known = elements_of(value)) {
            elements.insert(elements.end(), known->begin(), known->end());
        } else {
            elements.push_back(element_of(value));
        }
    }
    return node.kind == "set" ? make_set(elements) : make_list(elements);
}

Term Interpreter::evaluate_dictionary(const Node& node) {
    Terms entries;
    for (const Node& child : node.children) {
        if (child.kind == "pair") {
            const Term entry = make_list({evaluate(child["key"]), evaluate(child["value"])});
            entries.push_back(with_origin(entry, module().line_of(child)));
            continue;
        }
        const Term merged = evaluate(child.at(0));
        const Terms known =
            has_form(merged, Form::map) ? merged->operands : Terms{fold("**", {merged})};
        entries.insert(entries.end(), known.begin(), known.end());
    }
    return make_map(entries);
}

Term Interpreter::evaluate_comprehension(const Node& node) {
    Scope* outer = std::exchange(frame_->scope, &side_.program.new_scope(&module(), &scope()));
    const Node& loop = node.at(1);
    const Term collection = evaluate(loop["right"]);
    const std::optional<Terms> known = elements_of(collection);
    Terms results;
    if (known && !known->empty() && node.children.size() == 2 && steps_ < most_steps) {
        for (const Term& element : *known) {
            assign(loop["left"], element);
            results.push_back(evaluate(node["body"]));
        }
    } else {
        assign(loop["left"], element_of(collection));
        Term filter = make_boolean(true);
        for (size_t index = 2; index < node.children.size(); ++index) {
            const Node& clause = node.at(index);
            if (clause.kind == "if_clause") {
                filter = fold("and", {filter, evaluate(clause.at(0))});
            } else {
                assign(clause["left"], element_of(evaluate(clause["right"])));
            }
        }
        const Term each = fold(op::each, {evaluate(node["body"]), filter});
        frame_->scope = outer;
        return node.kind == "set_comprehension" ? fold("set", {each}) : each;
    }
    frame_->scope = outer;
    return node.kind == "set_comprehension" ? make_set(results) : make_list(results);
}

}  // namespace specgate::inline assertions::reading::python
