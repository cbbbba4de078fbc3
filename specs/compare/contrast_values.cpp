// Differences in types, enums and annotations.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "specs/compare/contrast.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/pending.h"
#include "specs/schemas/values.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

using Types = std::set<Type>;

constexpr size_t max_named_values = 8;

Type type_of(const Shape& shape) {
    return shape.type == Type::number && has_only_integers(shape) ? Type::integer : shape.type;
}

Type type_of(const Json& value) {
    return has_type(value, Type::integer) ? Type::integer : kind_of(value);
}

// Without null. All numbers are `integer`, and those with a fraction are `number` too.
Types types_of(const ValueSet& set) {
    Types types;
    for (const Shape& shape : set.shapes) {
        types.insert(type_of(shape));
    }
    for (const Json& value : set.listed) {
        types.insert(type_of(value));
    }
    if (types.contains(Type::number)) {
        types.insert(Type::integer);
    }
    types.erase(Type::null);
    return types;
}

bool has_null(const ValueSet& set) {
    return std::ranges::any_of(set.listed, &Json::is_null);
}

std::string describe_kinds(const ValueSet& set) {
    constexpr size_t all_types = 6;
    Types types = types_of(set);
    if (types.size() == all_types) {
        return "anything";
    }
    if (types.contains(Type::number)) {
        types.erase(Type::integer);
    }
    std::vector<Type> listed(types.begin(), types.end());
    if (has_null(set)) {
        listed.push_back(Type::null);
    }
    return listed.empty() ? "not allowed" : describe_types(listed);
}

Statement statement_of_any(const ValueSet& set, std::initializer_list<std::string_view> keywords) {
    for (const std::string_view keyword : keywords) {
        if (const Statement statement = statement_of(set.parts, keyword); statement.keyword) {
            return statement;
        }
    }
    return {&set.parts};
}

bool has_kind(const ValueSet& set, Type type) {
    return !shapes_of(set, type).empty() || std::ranges::count(set.listed, type, kind_of) > 0;
}

std::vector<Json> refused_values(const Outlook& outlook, Type type, const ValueSets& sets) {
    std::vector<Json> values;
    std::ranges::copy_if(outlook.own.listed, std::back_inserter(values), [&](const Json& value) {
        return kind_of(value) == type && !sets.accepts(outlook.other.schemas, value);
    });
    return values;
}

std::string describe_values(const std::vector<Json>& values) {
    std::vector<std::string> texts;
    for (size_t index = 0; index < std::min(values.size(), max_named_values); ++index) {
        texts.push_back(abbreviate(compact_json(values[index]), 40));
    }
    if (values.size() > texts.size()) {
        texts.push_back(count_of(values.size() - texts.size(), "other value"));
    }
    return join(texts, " or ");
}

Statement default_of(const ValueSet& set) {
    const auto holder = std::ranges::find_if(
        set.parts, [](const Schema* part) { return static_cast<bool>(part->default_value); });
    return holder == set.parts.end() ? Statement{&set.parts}
                                     : Statement{&set.parts, *holder, (*holder)->default_value};
}

bool is_true(Node node) {
    return node && node.value() == true;
}

}  // namespace

Excess Contraster::excess_of_types(const Outlook& outlook) {
    const Types others = types_of(outlook.other);
    const auto is_foreign = [&](const Json& value) {
        return value.is_null() ? !has_null(outlook.other) : !others.contains(type_of(value));
    };
    const Acceptor is_witness = [&](const Json& value) {
        return is_foreign(value) && witnessing(outlook)(value);
    };
    bool is_possible = false;
    for (const Shape& shape : outlook.own.shapes) {
        if (!others.contains(type_of(shape))) {
            is_possible = true;
            if (const auto witness = search_.find(shape, outlook.other.schemas, is_witness)) {
                return excess_with(witness);
            }
        }
    }
    const auto listed = std::ranges::find_if(outlook.own.listed, is_witness);
    return listed != outlook.own.listed.end() ? excess_with(std::make_optional(*listed))
                                              : Excess{is_possible && outlook.may_exceed};
}

void Contraster::compare_types() {
    const ValueSet& before = old_.own;
    const ValueSet& after = new_.own;
    Difference difference{
        .rule = "type-changed",
        .text = fmt::format("is now {}, and was {}", describe_kinds(after), describe_kinds(before)),
        .before = statement_of(before.parts, "type"),
        .after = statement_of(after.parts, "type")};
    if (types_of(before) == types_of(after)) {
        difference = {.rule = has_null(after) ? "nullable-added" : "nullable-removed",
                      .text = has_null(after) ? "may now be null" : "may no longer be null",
                      .before = statement_of_any(before, {"nullable", "x-nullable", "type"}),
                      .after = statement_of_any(after, {"nullable", "x-nullable", "type"})};
    }
    difference.lost = excess_of_types(old_);
    difference.gained = excess_of_types(new_);
    add_if_felt(std::move(difference));
}

// What the shapes of a type have beyond the other version, which lists its values.
Excess Contraster::excess_of_unlisted(Type type, const Outlook& outlook) {
    Excess excess;
    for (const Shape* shape : shapes_of(outlook.own, type)) {
        if (!excess.witness && shapes_of(outlook.other, type).empty() &&
            !inclusion_.holds(*shape, outlook.other)) {
            excess = excess_of(*shape, outlook.other.schemas, outlook);
        }
    }
    return excess;
}

void Contraster::compare_listed(Type type) {
    if (!has_kind(old_.own, type) || !has_kind(new_.own, type)) {
        return;
    }
    const Difference blank{.before = statement_of_any(old_.own, {"enum", "const"}),
                           .after = statement_of_any(new_.own, {"enum", "const"})};
    const auto tell = [&](const char* rule, const std::string& text, const Excess& lost,
                          const Excess& gained) {
        add_if_felt({rule, "", text, blank.before, blank.after, lost, gained, Harm::by_values,
                     rule == std::string_view("enum-value-removed")});
    };
    tell("enum-added", "may now only be " + describe_values(new_.own.listed),
         excess_of_unlisted(type, old_), {});
    tell("enum-removed", "is no longer limited to " + describe_values(old_.own.listed), {},
         excess_of_unlisted(type, new_));

    const std::vector<Json> lost = refused_values(old_, type, sets_);
    const std::vector<Json> gained = refused_values(new_, type, sets_);
    const auto first_of = [](const std::vector<Json>& values) {
        return values.empty() ? Excess() : excess_with(std::make_optional(values.front()));
    };
    if (old_.own.listed.size() == 1 && new_.own.listed.size() == 1 && !lost.empty() &&
        !gained.empty()) {
        tell("const-changed",
             fmt::format("must now be {}, and was {}", describe_values(gained),
                         describe_values(lost)),
             first_of(lost), first_of(gained));
        return;
    }
    tell("enum-value-removed", "may no longer be " + describe_values(lost), first_of(lost), {});
    tell("enum-value-added", "may now be " + describe_values(gained), {}, first_of(gained));
}

// These change no value's validity.
void Contraster::compare_annotations() {
    const Statement before = default_of(old_.own);
    const Statement after = default_of(new_.own);
    const auto describe = [](Node value) {
        return value && !value.value().is_null()
                   ? "default " + abbreviate(compact_json(value.value()), 60)
                   : "";
    };
    const bool is_same = before.keyword && after.keyword &&
                         same_value(before.keyword.value(), after.keyword.value());
    if (!is_same && !(describe(before.keyword) + describe(after.keyword)).empty()) {
        Difference difference =
            describe_change("default", describe(before.keyword), describe(after.keyword));
        difference.before = before;
        difference.after = after;
        difference.harm = describe(before.keyword).empty() ? Harm::none : Harm::to_senders;
        add(std::move(difference));
    }

    const Statement was_deprecated = statement_of(old_.own.parts, "deprecated");
    const Statement is_deprecated = statement_of(new_.own.parts, "deprecated");
    if (is_true(was_deprecated.keyword) != is_true(is_deprecated.keyword)) {
        const bool is_added = is_true(is_deprecated.keyword);
        add({is_added ? "deprecation-added" : "deprecation-removed", "",
             is_added ? "is now deprecated" : "is no longer deprecated", was_deprecated,
             is_deprecated});
    }

    const Pending was_pending = find_pending(old_.own.parts);
    const Pending is_pending = find_pending(new_.own.parts);
    if (static_cast<bool>(was_pending) != static_cast<bool>(is_pending)) {
        add({is_pending ? "pending-added" : "pending-removed", "",
             is_pending ? "is now pending: " + is_pending.reason : "is no longer pending",
             statement_of(old_.own.parts, pending_key), statement_of(new_.own.parts, pending_key)});
    }
}

}  // namespace specgate::inline specs
