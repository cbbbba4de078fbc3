#include "assertions/python/hooks.h"

#include <algorithm>
#include <optional>
#include <string>

#include "assertions/model/words.h"
#include "assertions/syntax/call.h"
#include "support/text.h"

namespace specgate::inline assertions::reading::python {
namespace {

struct Effect {
    std::string_view hooks;
    std::string_view statement;  // A part of it.
    Bypass::Type type;
};

constexpr std::string_view collecting =
    "pytest_collection_modifyitems pytest_itemcollected pytest_runtest_setup pytest_runtest_call";
constexpr std::string_view reporting =
    "pytest_sessionfinish pytest_runtest_makereport pytest_runtest_logreport";

const std::vector<Effect> effects = {
    {collecting, "skip", Bypass::skip},
    {collecting, "xfail", Bypass::expected_failure},
    {collecting, "flaky", Bypass::retry},
    {collecting, "items[:] =", Bypass::skip},
    {collecting, "items.remove", Bypass::skip},
    {collecting, "items.clear", Bypass::skip},
    {collecting, "del items", Bypass::skip},
    {"pytest_ignore_collect pytest_pyfunc_call", "return", Bypass::skip},
    {reporting, "exitstatus =", Bypass::swallow},
    {reporting, ".outcome = ", Bypass::swallow},
};

const Node* find_statement(const Node& node, std::string_view part) {
    if (node.kind.ends_with("_statement") && !node.holds("block")) {
        const bool only_sorts = contains(node.text, "sorted(") || contains(node.text, "reversed(");
        return contains(node.text, part) && !only_sorts && node.at(0).kind != "string" ? &node
                                                                                       : nullptr;
    }
    for (const Node& child : node.children) {
        if (const Node* found = find_statement(child, part)) {
            return found;
        }
    }
    return nullptr;
}

void collect_texts(const Term& value, std::vector<std::string>& texts) {
    if (has_form(value, Form::text)) {
        texts.push_back(value->text);
    }
    for (const Term& part : parts_of(value)) {
        collect_texts(part, texts);
    }
}

void collect_texts(const Node& node, const Module& conftest, std::vector<std::string>& texts) {
    if (node.kind == "string_content") {
        texts.emplace_back(node.text);
    } else if (const auto constant = conftest.scope.names.find(node.text);
               constant != conftest.scope.names.end()) {
        collect_texts(constant->second.value, texts);
    }
    for (const Node& child : node.children) {
        collect_texts(child, conftest, texts);
    }
}

// Whether the hook's first condition on the item holds against a test; nothing if it has none.
std::optional<bool> picks(const Node& node, const Module& conftest, std::string_view description) {
    const Node& condition = node.at(0);
    const bool is_condition = is_listed(node.kind, "if_statement if_clause return_statement");
    if (is_condition && has_word(condition.text, {"item", "path", "nodeid"})) {
        std::vector<std::string> texts;
        collect_texts(condition, conftest, texts);
        const auto is_named = [&](const std::string& text) { return contains(description, text); };
        // A comprehension's condition says what is kept.
        const bool is_inverted = has_word(condition.text, {"not"}) != (node.kind == "if_clause");
        return texts.empty() || std::ranges::any_of(texts, is_named) != is_inverted;
    }
    for (const Node& child : node.children) {
        if (const std::optional<bool> is_picked = picks(child, conftest, description)) {
            return is_picked;
        }
    }
    return std::nullopt;
}

// Its id and its marks, as a hook would see them.
std::string description_of(const CollectedTest& test) {
    std::vector<std::string> parts = {test.module->path, test.group, test.name};
    std::erase(parts, "");
    for (const Decorator& mark : test.marks) {
        parts.push_back(call_in(mark.value).name());
    }
    return join(parts, "::");
}

}  // namespace

std::vector<Bypass> bypasses_by_hooks(const Module& conftest, const CollectedTest& test) {
    std::vector<Bypass> bypasses;
    for (const Node& definition : conftest.syntax.root.children) {
        const Node& hook =
            definition.kind == "decorated_definition" ? definition["definition"] : definition;
        for (const Effect& effect : effects) {
            const Node* statement = is_listed(hook["name"].text, effect.hooks)
                                        ? find_statement(hook, effect.statement)
                                        : nullptr;
            if (statement != nullptr &&
                picks(hook, conftest, description_of(test)).value_or(true)) {
                bypasses.push_back({effect.type,
                                    {Relation::truthy, make_name(hook["name"].text)},
                                    conftest.line_of(*statement)});
            }
        }
    }
    return bypasses;
}

}  // namespace specgate::inline assertions::reading::python
