#include "assertions/model/rounds.h"

#include <algorithm>

#include "assertions/model/folding.h"
#include "assertions/model/lists.h"

namespace specgate::inline assertions {

Term length_of_range(const Term& collection) {
    const std::span<const Term> ends = parts_of(collection);
    return is_operation(collection, op::range) ? fold("-", {ends[1], ends[0]}) : nullptr;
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
    if (is_pair_view(collection) && is_list(source)) {
        double index = 0;
        for (Term& element : elements) {
            element = with_origin(make_list({make_number(index++), element}), element->origin);
        }
    }
    return elements;
}

Term loop_counter() {
    return make_name("index");
}

Term any_element_of(const Term& collection) {
    Term index = loop_counter();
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
    return is_list(term) && term->serial == 1;
}

Term column_of(const Term& map, size_t column) {
    if (!is_map(map)) {
        return map;
    }
    const auto cell_in = [&](auto& row) { return with_origin(item_at(row, column), row->origin); };
    return make_list(transformed(map->operands, cell_in));
}

Terms one_or_many(const Term& term) {
    if (!term) {
        return {};
    }
    return is_list(term) ? term->operands : Terms{term};
}

}  // namespace specgate::inline assertions
