// The hooks in a conftest.py that keep tests from running, or from failing.

#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/normal_form.h"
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
    {reporting, ".outcome = \"skipped", Bypass::skip},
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

bool is_about_item(const Code& part) {
    return has_word(part.text, "item path nodeid");
}

// What a hook asks before it gets to a statement, other than which test it has before it.
class HookConditions {
public:
    HookConditions(const Code& statement, Interpreter& interpreter)
        : statement_(statement), interpreter_(interpreter) {}

    // Absent if the statement is not within `code`.
    Term on_way_through(const Code& code) {
        if (&code == &statement_) {
            return make_boolean(true);
        }
        for (const Code& part : code.parts) {
            if (const Term rest = on_way_through(part)) {
                const bool is_taken = code.shape == Shape::arm && &part != code.parts.data();
                const Term own = is_taken ? value_of(code[0][0]) : make_boolean(true);
                return fold_all("and", {passed_before(part, code), own, rest});
            }
        }
        return nullptr;
    }

private:
    // The arms of earlier `if` statements that leave, and the earlier arms of its own.
    Term passed_before(const Code& part, const Code& whole) {
        Terms passed;
        for (const Code* earlier = whole.parts.data(); earlier != &part; ++earlier) {
            const Code& arm = earlier->shape == Shape::cases ? (*earlier)[1] : *earlier;
            const Shape end = arm[1].last_statement().shape;
            const bool diverts = &arm == earlier || end == Shape::give || end == Shape::next;
            if (arm.shape == Shape::arm && diverts && arm[0].find_part(is_about_item) == nullptr) {
                passed.push_back(fold("not", {value_of(arm[0][0])}));
            }
        }
        return fold_all("and", passed);
    }

    Term value_of(const Code& condition) {
        if (condition.shape == Shape::operation && condition.text == "and") {
            return fold("and", {value_of(condition[0]), value_of(condition[1])});
        }
        return condition.is_nothing() || condition.find_part(is_about_item) != nullptr
                   ? make_boolean(true)
                   : interpreter_.read_alone(condition);
    }

    const Code& statement_;
    Interpreter& interpreter_;
};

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

std::vector<Bypass> bypasses_by_hooks(Module& conftest, const Item& item, Program& program) {
    std::vector<Bypass> bypasses;
    for (const Code& definition : conftest.file->code().parts) {
        const std::string& name = definition[0].text;
        for (const HookEffect& effect : effects) {
            if (!is_listed(name, effect.hooks)) {
                continue;
            }
            const Code* statement = find_statement(definition[1], effect.statement, *conftest.file);
            if (statement != nullptr && picks(definition, conftest, description_of(item))) {
                Test unused;
                Recorder recorder(unused);
                Interpreter interpreter(program, conftest, recorder);
                const Term asked =
                    HookConditions(*statement, interpreter).on_way_through(definition);
                bypasses.push_back({effect.type, claim_of(fold("and", {make_name(name), asked})),
                                    conftest.file->line_of(*statement)});
            }
        }
    }
    return bypasses;
}

}  // namespace specgate::inline assertions::reading::pytest
