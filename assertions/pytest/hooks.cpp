// The hooks in a conftest.py that keep tests from running, or from failing.

#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "assertions/pytest/items.h"
#include "support/text.h"

namespace specgate::inline assertions::reading::pytest {
namespace {

struct HookEffect {
    std::string_view hooks;
    std::string_view statement;  // A part of it.
    Bypass::Type type;
};

constexpr std::string_view collecting =
    "pytest_collection_modifyitems pytest_itemcollected pytest_runtest_setup pytest_runtest_call";
constexpr std::string_view reporting =
    "pytest_sessionfinish pytest_runtest_makereport pytest_runtest_logreport";

const std::vector<HookEffect> effects = {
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

const Code* find_statement(const Code& hook, std::string_view part, const SourceFile& file) {
    return hook.find_part([&](const Code& code) {
        const bool is_simple = code.shape == Shape::call || code.shape == Shape::declare ||
                               code.shape == Shape::give || code.text == "delete";
        const std::string_view text = is_simple ? file.line_of(code).text : "";
        return contains(text, part) && !code.holds(Shape::function) && !contains(text, "sorted(") &&
               !contains(text, "reversed(");
    });
}

// Whether a text in the condition, or in a constant that it uses, is a part of the description.
std::optional<bool> names_any_of(const Code& condition, const Module& conftest,
                                 std::string_view description) {
    std::optional<bool> is_named;
    const auto is_part = [&](const Term& term) {
        is_named = is_string(term) ? contains(description, term->text) : is_named;
        return is_named == true;
    };
    condition.find_part([&](const Code& part) {
        const Binding* constant = find_value(conftest.scope->names, part.text);
        return part.shape == Shape::text
                   ? is_part(make_text(part.text))
                   : constant != nullptr && find_part(constant->value, is_part);
    });
    return is_named;
}

// Whether the hook's first condition on the item holds for a test. True if it has none.
bool picks(const Code& hook, const Module& conftest, std::string_view description) {
    const auto is_about_item = [](const Code& part) {
        return has_word(part.text, "item path nodeid");
    };
    const Code* clause = hook.find_part([&](const Code& code) {
        const bool asks =
            code.shape == Shape::arm || code.shape == Shape::branch || code.shape == Shape::give;
        return asks && code[0].find_part(is_about_item) != nullptr;
    });
    if (clause == nullptr) {
        return true;
    }
    const Code& condition = (*clause)[0];
    const auto negates = [](const Code& part) { return is_listed(part.text, "not !in"); };
    const bool is_negated = condition.find_part(negates) != nullptr;
    // A comprehension's condition says what is kept.
    const bool is_inverted = is_negated != (clause->shape == Shape::branch);
    return names_any_of(condition, conftest, description) != is_inverted;
}

// Its id and its marks, as a hook would see them.
std::string description_of(const Item& item) {
    std::vector<std::string> parts = {item.path, item.group, item.name};
    std::erase(parts, "");
    for (const Mark& decorator : item.decorators) {
        parts.push_back(call_in(decorator.call).name());
    }
    return join(parts, "::");
}

}  // namespace

std::vector<Bypass> bypasses_by_hooks(const Module& conftest, const Item& item) {
    std::vector<Bypass> bypasses;
    for (const Code& definition : conftest.file->code().parts) {
        const std::string& name = definition[0].text;
        for (const HookEffect& effect : effects) {
            if (!is_listed(name, effect.hooks)) {
                continue;
            }
            const Code* statement = find_statement(definition[1], effect.statement, *conftest.file);
            if (statement != nullptr && picks(definition, conftest, description_of(item))) {
                bypasses.push_back({effect.type,
                                    {Relation::truthy, make_name(name)},
                                    conftest.file->line_of(*statement)});
            }
        }
    }
    return bypasses;
}

}  // namespace specgate::inline assertions::reading::pytest
