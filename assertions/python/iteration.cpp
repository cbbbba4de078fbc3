#include "assertions/python/iteration.h"

#include "assertions/model/folding.h"
#include "assertions/model/rounds.h"
#include "support/text.h"

namespace specgate::inline assertions::reading::python {
namespace {

std::optional<Terms> zip(const Terms& columns) {
    std::vector<Terms> rows;
    for (const Term& column : columns) {
        if (!has_form(column, Form::list) ||
            column->operands.size() != columns[0]->operands.size()) {
            return std::nullopt;
        }
        rows.resize(column->operands.size());
        for (size_t index = 0; index < rows.size(); ++index) {
            rows[index].push_back(column->operands[index]);
        }
    }
    Terms elements;
    for (const Terms& row : rows) {
        elements.push_back(make_list(row));
    }
    return elements;
}

}  // namespace

std::optional<Terms> elements_of(const Term& collection) {
    if (has_form(collection, Form::list)) {
        return collection->operands;
    }
    if (is_operation(collection, "zip")) {
        return zip(collection->operands);
    }
    const bool is_view = is_operation(collection, "items") || is_operation(collection, "values") ||
                         is_operation(collection, "enumerate");
    const Term& source = is_view ? collection->operands[0] : collection;
    const bool is_numbered = is_operation(collection, "enumerate");
    if (!has_form(source, is_numbered ? Form::list : Form::map)) {
        return std::nullopt;
    }
    Terms elements;
    for (const Term& entry : source->operands) {
        if (is_numbered) {
            elements.push_back(
                make_list({make_number(static_cast<double>(elements.size())), entry}));
        } else if (is_operation(collection, "items")) {
            elements.push_back(entry);
        } else {
            elements.push_back(fold_item(entry, make_number(is_view ? 1 : 0)));
        }
    }
    return elements;
}

Term element_of(const Term& collection) {
    if (is_operation(collection, "enumerate")) {
        return make_list({make_name("index"), element_of(collection->operands[0])});
    }
    return is_operation(collection, op::range) ? make_name("index")
                                               : fold(op::element, {collection});
}

Terms rows_in(const Term& table) {
    const Term count = length_of_range(table);
    if (!has_form(count, Form::number) || count->number > longest_range) {
        return elements_of(table).value_or(Terms{element_of(table)});
    }
    return numbers_in(table);
}

std::vector<std::string> names_in(const Term& names) {
    std::vector<std::string> found = split(replace_all(names->text, ",", " "), ' ');
    for (const Term& name : names->operands) {
        found.push_back(name->text);
    }
    std::erase(found, "");
    return found;
}

}  // namespace specgate::inline assertions::reading::python
