#include "assertions/frameworks/declarations.h"

#include <cstdlib>
#include <map>
#include <string>

#include "assertions/frameworks/arguments.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/rounds.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

const std::map<Declaration::Role, std::string_view> roles = {
    {Declaration::group, "describe context suite feature given when and module"},
    {Declaration::test, "it test specify example scenario its should then expect"},
    {Declaration::set_up, "before beforeeach beforeall beforetest setup background around"},
    {Declaration::tear_down, "after aftereach afterall aftertest teardown"},
    {Declaration::variable, "let subject"},
    {Declaration::shared_group, "sharedexamples sharedexamplesfor sharedcontext"},
    {Declaration::shared_use, "itbehaveslike includeexamples includecontext itshouldbehavelike"},
};

std::optional<Declaration::Role> role_named(std::string_view name) {
    const auto* row =
        find_first(roles, [&](const auto& one) { return is_listed(name, one.second); });
    return row == nullptr ? std::nullopt : std::optional(row->first);
}

// Kotest's `"title" { }`, in which "!" disables a test and "f:" focuses it.
Declaration titled(const Term& title) {
    Declaration declaration{.title = title, .is_focused = title->text.starts_with("f:")};
    if (title->text.starts_with('!')) {
        declaration.title = make_text(title->text.substr(1));
        declaration.marks.push_back(make_name("skip"));
    }
    return declaration;
}

// `it`, and with a letter before it `xit` and `fit`.
std::optional<Declaration> read_root(const std::string& name) {
    if (const auto role = role_named(name)) {
        return Declaration{*role};
    }
    if (name == "skip" || name == "pending") {
        return Declaration{.marks = {make_name("skip")}};
    }
    const auto role = name.empty() ? std::nullopt : role_named(name.substr(1));
    if (!role || (name[0] != 'x' && name[0] != 'f')) {
        return std::nullopt;
    }
    return Declaration{.role = *role,
                       .marks = name[0] == 'x' ? Terms{make_name("skip")} : Terms{},
                       .is_focused = name[0] == 'f'};
}

std::optional<Declaration> read_callee(const Term& callee);

// `(isWindows ? it.skip : it)`.
std::optional<Declaration> read_choice(const Terms& choice) {
    std::optional<Declaration> taken = read_callee(choice[1]);
    std::optional<Declaration> other = read_callee(choice[2]);
    if (!taken && !other) {
        return std::nullopt;
    }
    const bool runs_if_taken = !other || (taken && taken->marks.size() < other->marks.size());
    Declaration running = runs_if_taken ? *taken : *other;
    running.marks.push_back(make_call(runs_if_taken ? "runIf" : "skipIf", {choice[0]}));
    return running;
}

std::optional<Declaration> read_callee(const Term& callee) {
    if (is_operation(callee, op::choice)) {
        return read_choice(callee->operands);
    }
    if (is_string(callee)) {
        return titled(callee);
    }
    const Call link = call_in(callee);
    if (!link.receiver() || is_named(link.receiver(), "rspec deno qunit")) {
        std::optional<Declaration> root = read_root(link.verb);
        if (root && link.argument(0)) {
            root->title = link.argument(0);
        }
        return root;
    }
    std::optional<Declaration> declaration = read_callee(link.receiver());
    if (!declaration || is_listed(link.verb, "step use configure")) {
        return std::nullopt;
    }
    declaration->role = role_named(link.verb).value_or(declaration->role);
    if (link.verb == "should") {
        declaration->role = Declaration::group;
    }
    declaration->is_focused = declaration->is_focused || link.verb == "only";
    declaration->marks.push_back(
        Call{make_name(link.name()), link.positional, link.keywords}.as_term());
    return declaration;
}

// What follows the title: the body, options, RSpec's tags, Jest's timeout.
void read_argument(const Term& argument, Declaration& declaration) {
    const bool is_made_elsewhere =
        declaration.title && !declaration.body && argument->form > Form::map;
    if (is_function(argument) || is_made_elsewhere) {
        declaration.body = argument;
    } else if (is_map(argument)) {
        const Call options{make_name("options"), {argument}};
        const Term focus = option_of(options, "only focus");
        declaration.is_focused = declaration.is_focused || (focus && truth_of(focus) != false);
        declaration.marks.push_back(options.as_term());
    } else if (!declaration.title) {
        const Declaration named =
            is_string(argument) ? titled(argument) : Declaration{.title = argument};
        declaration.title = named.title;
        append(declaration.marks, named.marks);
    } else if (is_number(argument)) {
        declaration.marks.push_back(make_call("timeout", {argument}));
    } else if (is_string(argument)) {
        declaration.is_focused = declaration.is_focused || argument->text == "focus";
        declaration.marks.push_back(make_name(argument->text));
    }
}

Term cell_of(std::string_view written) {
    std::string text(trim(written));
    char* rest = nullptr;
    const double number = std::strtod(text.c_str(), &rest);
    if (!text.empty() && *rest == '\0') {
        return make_number(number);
    }
    return is_listed(text, "true false") ? make_boolean(text == "true")
                                         : make_text(replace_all(text, "'", ""));
}

// An unknown table has a single row, which stands for them all.
std::vector<Row> rows_in_table(const Term& table, const SourceLine& line) {
    if (!is_list(table)) {
        const Term element = fold(op::element, {table});
        return {{{element, item_at(element, 1), item_at(element, 2)}}};
    }
    return transformed(table->operands, [&](const Term& row) {
        return Row{one_or_many(row), row->origin.number != 0 ? row->origin : line};
    });
}

std::vector<Row> csv_rows(const Term& table, const SourceLine& line) {
    std::vector<Row> rows;
    for (const Row& written : rows_in_table(make_list(one_or_many(table)), line)) {
        for (const std::string& text :
             split(item_at(make_list(written.arguments), 0)->text, '\n')) {
            if (!trim(text).empty() && !trim(text).starts_with('#')) {
                const char separator = contains(text, "|") ? '|' : ',';
                rows.push_back({transformed(split(text, separator), cell_of), written.origin});
            }
        }
    }
    return rows;
}

std::vector<Row> rows_of_mark(const Call& mark, const SourceLine& line, Host& host) {
    if (is_listed(mark.verb, "inlinedata testcase datarow case") || owner_of(mark) == "case") {
        return {{mark.positional, line}};
    }
    if (is_listed(mark.verb, "nullsource emptysource nullandemptysource")) {
        return {{{mark.verb == "emptysource" ? make_text("") : make_null()}, line}};
    }
    const Term provider = option_of(mark, "dataprovider");
    const Terms arguments = provider ? Terms{provider} : mark.arguments();
    if (arguments.empty()) {
        return {};
    }
    const Term& first = value_passed_as(arguments[0]);
    if (is_listed(mark.verb, "each for valuesource")) {
        return rows_in_table(first, line);
    }
    if (mark.verb == "enumsource" && mark.keyword("names")) {
        return rows_in_table(mark.keyword("names"), line);
    }
    if (mark.verb == "csvsource") {
        const Term table = option_of(mark, "value textblock");
        const Term listed = mark.positional.size() > 1 ? make_list(mark.positional) : first;
        return csv_rows(table ? table : listed, line);
    }
    if (provider ||
        is_listed(mark.verb, "methodsource fieldsource memberdata testcasesource dynamicdata")) {
        return rows_in_table(host.invoke(host.look_up(first->text), {}), line);
    }
    return {};
}

}  // namespace

std::optional<Declaration> declaration_in(const Call& call, const Language& language) {
    std::optional<Declaration> declaration = read_callee(call.callee);
    if (!declaration) {
        return std::nullopt;
    }
    for (const Term& argument : call.positional) {
        read_argument(argument, *declaration);
    }
    if (!call.keywords.empty()) {
        declaration->marks.push_back(Call{make_name("options"), {}, call.keywords}.as_term());
    }
    const bool is_step = is_listed(call.verb, "expect should then when and given");
    if (is_step && !language.has_untitled_steps && !declaration->title) {
        return std::nullopt;
    }
    const bool is_unwritten = declaration->role == Declaration::test &&
                              is_string(declaration->title) && language.has_unwritten_tests &&
                              !is_step && (!call.receiver() || call.verb == "todo");
    const bool is_whole =
        declaration->body || is_unwritten || declaration->role == Declaration::shared_use;
    return is_whole && language.declares_by_calls ? declaration : std::nullopt;
}

std::vector<Row> rows_given_by(const std::vector<Mark>& marks, Host& host) {
    std::vector<Row> rows;
    for (const Mark& mark : marks) {
        append(rows, rows_of_mark(call_in(mark.call), mark.line, host));
    }
    return rows.empty() ? std::vector<Row>{{}} : rows;
}

}  // namespace specgate::inline assertions::reading
