// How the interpreter reads `describe`, `it` and their hooks.
#include <string>

#include "assertions/interpreter/interpreter.h"
#include "assertions/model/lists.h"
#include "assertions/model/requests.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

// What is not known of a title is left as "{}".
std::string wording_of(const Term& title) {
    if (is_name(title) || is_member(title)) {
        return title->text;
    }
    return title ? template_of(title) : "";
}

}  // namespace

std::vector<Mark> Interpreter::marks_of(const Declaration& declaration) const {
    const auto here = [&](const Term& mark) { return Mark{mark, recorder_.place.line}; };
    return transformed(declaration.marks, here);
}

void Interpreter::add_test(DeclaredTest test) {
    test.bypasses = recorder_.bypasses();
    for (Bypass& bypass : test.bypasses) {
        bypass.type = Bypass::skip;
    }
    test.rows = recorder_.place.rows;
    module_.tests.push_back(std::move(test));
}

void Interpreter::open_group(const Declaration& declaration, const Term& body) {
    std::vector<Mark> marks = marks_of(declaration);
    const std::vector<Row> rows = rows_given_by(marks, *this);
    std::erase_if(marks,
                  [](const Mark& mark) { return is_listed(call_in(mark.call).verb, "each for"); });
    const Recorder::Place place = recorder_.place;
    for (const Row& row : rows) {
        Group* outer = group_;
        group_ = &program_.new_group(
            {.parent = outer,
             .title = wording_of(declaration.title),
             .marks = marks,
             .is_template = outer->is_template || declaration.role == Declaration::shared_group});
        if (row.origin.number != 0) {
            recorder_.place.rows.push_back(row.origin);
        }
        opens_group_ = is_function(body);
        invoke(body, row.arguments);
        const bool describes_class = declaration.title && !declaration.title->literal;
        if (describes_class && !language().described_name.empty() && group_->scope != nullptr) {
            journal_.write(*group_->scope, language().described_name, {declaration.title});
        }
        group_ = outer;
        recorder_.place = place;
    }
}

void Interpreter::define_variable(const Declaration& declaration, const Call& call) {
    if (!is_function(declaration.body) || group_->scope == nullptr) {
        return;
    }
    program_.object_of(declaration.body)->is_variable = true;
    if (declaration.title) {
        journal_.write(*group_->scope, declaration.title->text, {declaration.body});
    }
    if (call.verb == "subject") {
        journal_.write(*group_->scope, "subject", {declaration.body});
    }
    if (call.name().ends_with('!')) {
        group_->set_ups.push_back(declaration.body);
    }
}

Term Interpreter::call_declaration(const Call& call) {
    const std::optional<Declaration> found =
        group_ == nullptr ? std::nullopt : declaration_in(call, language());
    if (!found) {
        return nullptr;
    }
    const Declaration& declaration = *found;
    const SourceLine line = recorder_.place.line;
    if (declaration.is_focused) {
        module_.focuses.push_back(line);
    }
    switch (declaration.role) {
        case Declaration::shared_group:
            journal_.write(*scope_->module->scope, wording_of(declaration.title),
                           {declaration.body});
            [[fallthrough]];
        case Declaration::group: open_group(declaration, declaration.body); break;
        case Declaration::shared_use:
            open_group(declaration, find_variable(wording_of(declaration.title)));
            break;
        case Declaration::set_up: group_->set_ups.push_back(declaration.body); break;
        case Declaration::tear_down: group_->tear_downs.push_back(declaration.body); break;
        case Declaration::variable: define_variable(declaration, call); break;
        case Declaration::test: {
            // The rows of a loop are one test, whatever each is called.
            const bool is_titled = declaration.title && recorder_.place.rows.empty();
            const std::string name = is_titled || is_string(declaration.title)
                                         ? wording_of(declaration.title)
                                         : std::string(trim(line.text));
            add_test({.group = group_,
                      .name = name,
                      .body = declaration.body,
                      .line = line,
                      .marks = marks_of(declaration),
                      .setting = call.verb == "its" ? digest_of(name) : 0});
        }
    }
    return make_null();
}

}  // namespace specgate::inline assertions::reading
