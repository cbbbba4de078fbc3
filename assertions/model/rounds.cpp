#include "assertions/model/rounds.h"

#include <algorithm>

#include "assertions/model/folding.h"
#include "assertions/model/lists.h"

namespace specgate::inline assertions {

Term length_of_range(const Term& collection) {
    if (!is_operation(collection, op::range)) {
        return nullptr;
    }
    return fold("-", {collection->operands[1], collection->operands[0]});
}

Terms numbers_in(const Term& range) {
    const double count = std::min(length_of_range(range)->number, longest_range);
    Terms numbers;
    for (int index = 0; index < count; ++index) {
        numbers.push_back(fold("+", {range->operands[0], make_number(index)}));
    }
    return numbers;
}

std::optional<Terms> elements_of(const Term& collection) {
    const Term& source = is_pair_view(collection) ? collection->operands[0] : collection;
    if (!is_collection(source)) {
        return std::nullopt;
    }
    Terms elements = source->operands;
    if (is_pair_view(collection) && has_form(source, Form::list)) {
        double index = 0;
        for (Term& element : elements) {
            element = with_origin(make_list({make_number(index++), element}), element->origin);
        }
    }
    return elements;
}

Term any_element_of(const Term& collection) {
    Term index = make_name("index");
    if (is_pair_view(collection)) {
        return make_list({index, fold(op::element, collection->operands)});
    }
    return is_operation(collection, op::range) ? index : fold(op::element, {collection});
}

bool is_pair_view(const Term& collection) {
    return is_operation(collection, "entries") || is_operation(collection, "items");
}

Term empty_table() {
    return make_term({.form = Form::list, .serial = 1});
}

bool is_empty_table(const Term& term) {
    return has_form(term, Form::list) && term->serial == 1;
}

Term column_of(const Term& map, size_t column) {
    if (!has_form(map, Form::map)) {
        return map;
    }
    const auto cell_in = [&](const Term& row) {
        return with_origin(item_at(row, column), row->origin);
    };
    return make_list(transformed(map->operands, cell_in));
}

Terms one_or_many(const Term& term) {
    if (!term) {
        return {};
    }
    return has_form(term, Form::list) ? term->operands : Terms{term};
}

}  // namespace specgate::inline assertions
