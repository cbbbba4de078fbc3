#include "assertions/python/rows.h"

#include <optional>

#include "assertions/model/folding.h"
#include "assertions/python/iteration.h"
#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading::python {
namespace {

constexpr size_t most_combinations = 1'000;

using Names = std::vector<std::string>;
using Table = std::vector<Row>;

Row read_row(const Names& names, const Term& entry, const SourceLine& table_line) {
    Row row{.lines = {entry->origin.number != 0 ? entry->origin : table_line},
            .identity = entry->identity};
    const Call param = call_in(entry);
    const bool is_param = param.name() == "param";
    const Term values = is_param ? make_list(param.positional) : entry;
    for (size_t index = 0; index < names.size(); ++index) {
        const Term value = fold_item(values, make_number(static_cast<double>(index)));
        row.arguments[names[index]] = names.size() == 1 && !is_param ? entry : value;
    }
    if (const Term marks = is_param ? param.keyword("marks") : nullptr) {
        for (const Term& mark : elements_of(marks).value_or(Terms{marks})) {
            row.marks.push_back({mark, row.lines[0]});
        }
    }
    return row;
}

Table read_table(const Names& names, const Term& entries, const SourceLine& line) {
    Table table;

    for (const Term& entry : rows_in(entries)) {
        table.push_back(read_row(names, entry, line));
    }
    return table;
}

// pytest's parametrize, or the `parameterized` package's expand.
std::optional<Table> table_of(const Decorator& mark, const Node& function) {
    const Call call = call_in(mark.value);
    if (call.name() == "parametrize" && call.argument(0, "argnames") &&
        call.argument(1, "argvalues")) {
        return read_table(names_in(call.argument(0, "argnames")), call.argument(1, "argvalues"),
                          mark.line);
    }
    if (call.name() == "expand" && call.argument(0)) {
        return read_table(requested_names(function), call.argument(0), mark.line);
    }
    return std::nullopt;
}

Row joined(Row first, const Row& second) {
    first.arguments.insert(second.arguments.begin(), second.arguments.end());
    first.marks.insert(first.marks.end(), second.marks.begin(), second.marks.end());
    first.lines.insert(first.lines.end(), second.lines.begin(), second.lines.end());
    first.identity = combine(first.identity, second.identity);
    return first;
}

// Every combination; or, where those are too many, every row of both tables at least once.
Table product_of(const Table& first, const Table& second) {
    const bool takes_all = first.size() * second.size() <= most_combinations;
    Table product;
    for (size_t left = 0; left < first.size(); ++left) {
        const size_t count = takes_all || left == 0 ? second.size() : 1;
        for (size_t right = 0; right < count; ++right) {
            product.push_back(joined(first[left], second[right]));
        }
    }
    return product;
}

}  // namespace

std::vector<Row> rows_of(const CollectedTest& test, const std::vector<Fixture>& fixtures,
                         const Node& function) {
    Table rows = {Row{}};
    for (const Decorator& mark : test.marks) {
        if (const std::optional<Table> table = table_of(mark, function)) {
            rows = product_of(rows, *table);
        }
    }
    for (const Fixture& fixture : fixtures) {
        if (fixture.params) {
            rows = product_of(rows, read_table({fixture.name}, fixture.params, {}));
        }
    }
    return rows;
}

}  // namespace specgate::inline assertions::reading::python
