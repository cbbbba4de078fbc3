#include "assertions/frameworks/tables.h"

#include <cstdlib>
#include <string>

#include "assertions/frameworks/arguments.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

Term cell_of(std::string_view written) {
    std::string text(trim(written));
    char* rest = nullptr;
    const double number = std::strtod(text.c_str(), &rest);
    if (!text.empty() && *rest == '\0') {
        return make_number(number);
    }
    if (text == "true" || text == "false") {
        return make_boolean(text == "true");
    }
    return make_text(replace_all(text, "'", ""));
}

std::vector<Row> csv_rows(const Term& table, const SourceLine& line) {
    std::vector<Row> rows;
    for (const Row& written :
         rows_in_table(has_form(table, Form::list) ? table : make_list({table}), line)) {
        for (const std::string& text :
             split(fold_item(make_list(written.arguments), make_number(0))->text, '\n')) {
            if (trim(text).empty() || trim(text).starts_with('#')) {
                continue;
            }
            Row& row = rows.emplace_back(Row{{}, written.origin});
            for (const std::string& cell : split(text, contains(text, "|") ? '|' : ',')) {
                row.arguments.push_back(cell_of(cell));
            }
        }
    }
    return rows;
}

}  // namespace

std::vector<Row> rows_in_table(const Term& table, const SourceLine& line) {
    if (!has_form(table, Form::list)) {
        const Term element = fold(op::element, {table});
        return {
            {{element, fold_item(element, make_number(1)), fold_item(element, make_number(2))}}};
    }
    std::vector<Row> rows;
    for (const Term& row : table->operands) {
        rows.push_back({has_form(row, Form::list) ? row->operands : Terms{row},
                        row->origin.number != 0 ? row->origin : line});
    }
    return rows;
}

std::vector<Row> rows_given_by(const Call& mark, const SourceLine& line, Host& host) {
    const std::string verb = verb_of(mark);
    if (is_listed(verb, "inlinedata testcase datarow case") || owner_of(mark) == "case") {
        return {{mark.positional, line}};
    }
    if (is_listed(verb, "nullsource emptysource nullandemptysource")) {
        return {{{verb == "emptysource" ? make_text("") : make_null()}, line}};
    }
    const Term provider = option_of(mark, "dataprovider");
    const Terms arguments = provider ? Terms{provider} : mark.arguments();
    if (arguments.empty()) {
        return {};
    }
    const Term& first = value_passed_as(arguments[0]);
    if (is_listed(verb, "each for valuesource")) {
        return rows_in_table(first, line);
    }
    if (verb == "enumsource" && mark.keyword("names")) {
        return rows_in_table(mark.keyword("names"), line);
    }
    if (verb == "csvsource") {
        const Term table = option_of(mark, "value textblock");
        return csv_rows(
            table ? table : (mark.positional.size() > 1 ? make_list(mark.positional) : first),
            line);
    }
    if (provider ||
        is_listed(verb, "methodsource fieldsource memberdata testcasesource dynamicdata")) {
        return rows_in_table(host.invoke(host.look_up(first->text), {}), line);
    }
    return {};
}

}  // namespace specgate::inline assertions::reading
