// The loops that are calls: `rows.forEach(f)`, `3.times { }`, `items.every(f)`.
#include <string>

#include "assertions/frameworks/arguments.h"
#include "assertions/interpreter/interpreter.h"
#include "assertions/model/folding.h"
#include "assertions/model/rounds.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr std::string_view for_all = "every all allmatch";
constexpr std::string_view for_any = "some any anymatch";
constexpr std::string_view filters = "filter select where";
constexpr std::string_view plain_loops = "foreach each eachpair eachwithindex forall map";

// Absent if the call is no loop over a collection.
Term collection_of(const Call& call) {
    const std::string verb = verb_of(call);
    Term receiver = call.receiver();
    if (verb == (receiver ? "times" : "repeat")) {
        return fold(op::range, {make_number(0), receiver ? receiver : call.positional[0]});
    }
    if (!receiver && is_listed(verb, "forall withdata")) {
        return call.positional.size() == 2
                   ? call.positional[0]
                   : make_list({call.positional.begin(), call.positional.end() - 1});
    }
    const bool is_loop = is_listed(verb, plain_loops) || is_listed(verb, filters) ||
                         is_listed(verb, for_all) || is_listed(verb, for_any);
    return is_loop ? receiver : nullptr;
}

Terms cells_of(const Term& row) {
    return has_form(row, Form::list)
               ? row->operands
               : Terms{fold_item(row, make_number(0)), fold_item(row, make_number(1))};
}

// The call's value, from what the function gave for each known element, or for any unknown one.
Term summary_of(std::string_view verb, const Term& collection, const Terms& results) {
    if (is_listed(verb, filters)) {
        return fold(op::each, {fold(op::element, {collection}), results.back()});
    }
    Term each = has_form(collection, Form::list)
                    ? make_list(results)
                    : fold(op::each, {results.back(), make_boolean(true)});
    if (is_listed(verb, for_all) || is_listed(verb, for_any)) {
        return fold(is_listed(verb, for_all) ? op::all : op::any, {each});
    }
    return each;
}

}  // namespace

Term Interpreter::call_iteration(const Call& call) {
    const Term function = first_function_in(call);
    const Term collection = function ? collection_of(call) : nullptr;
    const std::string verb = verb_of(call);
    if (!function || (!collection && verb != "loop")) {
        return nullptr;
    }
    const Code& code = *program_.object_of(function)->code;
    const bool takes_cells =
        code[0].parts.size() > 1 && language().spreads_rows_in_loops && verb != "eachwithindex";
    Terms results;
    run_rounds(collection, code[1], [&](const Term& row) {
        results.push_back(invoke(function, takes_cells ? cells_of(row) : Terms{row}));
    });
    is_pending = code.is_async;
    return summary_of(verb, collection, results);
}

Term Interpreter::evaluate_comprehension(const Code& code) {
    const Inner inner(*this, *scope_);
    const Term collection = evaluate_collection(code[1][1]);
    Terms results = code.parts.size() == 2 && steps_ < most_steps
                        ? elements_of(collection).value_or(Terms{})
                        : Terms{};
    for (Term& result : results) {
        declare(code[1][0], result);
        result = with_origin(evaluate(code[0]), result->origin);
    }
    Term whole = make_list(results);
    if (results.empty()) {
        declare(code[1][0], any_element_of(collection));
        Term filter = make_boolean(true);
        for (size_t index = 2; index < code.parts.size(); ++index) {
            if (code[index].shape == Shape::branch) {
                filter = fold("and", {filter, evaluate(code[index][0])});
            } else {
                declare(code[index][0], any_element_of(evaluate(code[index][1])));
            }
        }
        whole = fold(op::each, {evaluate(code[0]), filter});
    }
    return code.text.empty() ? whole : fold(code.text, {whole});
}

}  // namespace specgate::inline assertions::reading
