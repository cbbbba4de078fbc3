// Turns the differences between two schemas into changes, by who sends the value and who reads it.
#include <algorithm>

#include <fmt/format.h>

#include "specs/diff/ledger.h"
#include "specs/schemas/children.h"
#include "specs/schemas/pending.h"

namespace specgate::inline specs {
namespace {

enum class Role { sender, reader };

const Schema any_text{.types = {Type::string}};

bool breaks(const Difference& difference, Role client) {
    switch (difference.harm) {
        case Harm::none: return false;
        case Harm::to_senders: return client == Role::sender;
        case Harm::to_readers: return client == Role::reader;
        case Harm::to_all: return true;
        case Harm::by_values: break;
    }
    return (client == Role::sender ? difference.lost : difference.gained).is_possible;
}

// A request that may hold more gets more cases. One that lost a limit has lost the case for it.
bool loosens(const Difference& difference, Role client) {
    const std::string& rule = difference.rule;
    if (rule == "pending-added") {
        return true;
    }
    if (client == Role::reader) {
        return difference.gained.is_possible;
    }
    const bool only_adds_cases = rule.ends_with("property-added") || rule == "enum-value-added" ||
                                 rule == "alternative-added" || rule == "read-only-removed";
    return difference.drops_cases || (difference.gained.is_possible && !only_adds_cases);
}

// The one that shows the harm, if there is one.
std::optional<Witness> witness_for(const PlacedDifference& placed, Role client) {
    const bool shows_gain = placed.gained && (client == Role::reader || !placed.lost);
    const std::optional<Specimen>& specimen = shows_gain ? placed.gained : placed.lost;
    if (!specimen) {
        return std::nullopt;
    }
    return Witness{specimen->json, shows_gain, specimen->pointer, specimen->refusal};
}

std::string pending_reason_of(const Difference& difference) {
    return difference.rule == "pending-added" ? find_pending(*difference.after.parts).reason : "";
}

std::string caveat_for(Breadth breadth) {
    return breadth == Breadth::unknown ? "; the effect is unknown, so the worse is assumed" : "";
}

Position position_or(const Statement& statement, const Position& fallback) {
    const Position position = position_of(statement);
    return position.file.empty() ? fallback : position;
}

const Schema* owner_of(const Statement& statement) {
    return statement.holder != nullptr ? statement.holder : main_part_of(*statement.parts);
}

// The part of a version's schema that stands in the component, if that version uses it too.
const Schema* find_part_in(const std::string& name, const Statement& statement,
                           const ComponentIndex& components) {
    const auto stands_in = [&](const Schema* part) {
        const ComponentSite* site = components.site_of(part);
        return site != nullptr && (site->name == name || !components.has(name));
    };
    if (stands_in(owner_of(statement))) {
        return owner_of(statement);
    }
    const auto found = std::ranges::find_if(*statement.parts, stands_in);
    return found == statement.parts->end() ? nullptr : *found;
}

const Schema* items_of(const Schema* schema) {
    const Conjunction items = schemas_of_item(with_conjuncts({schema}), 0);
    return items.empty() ? nullptr : items.front();
}

}  // namespace

void Ledger::add_schema_changes(const Subject& subject, Versions<const Schema*> schemas) {
    const auto or_text = [](const Schema* schema) {
        return schema != nullptr ? schema : &any_text;
    };
    if (subject.is_text && comparison_for(subject.message)
                               .are_identical(or_text(schemas.before), or_text(schemas.after))) {
        return;
    }
    const SchemaChanges& found =
        comparison_for(subject.message).compare(schemas.before, schemas.after);
    const auto is_academic = [](const PlacedDifference& placed) {
        return placed.difference->is_academic;
    };
    const bool has_causes = !std::ranges::all_of(found.differences, is_academic);
    for (const PlacedDifference& placed : found.differences) {
        const std::string& rule = placed.difference->rule;
        // In Swagger 2.0 a parameter is its own schema, and these are told of the parameter.
        const bool is_told = subject.is_text && placed.place.empty() &&
                             (rule.starts_with("pending-") || rule.starts_with("deprecation-"));
        if (is_told || (has_causes && is_academic(placed))) {
            continue;
        }
        SpecChange change = describe(subject, placed);
        if (subject.is_text) {
            weigh_as_text(subject, schemas, placed, change);
        }
        attribute(*placed.difference, change);
        context_.diff.changes.push_back(std::move(change));
    }
    for (const auto& [before, after] : found.renamed_properties) {
        add_rename(before, after);
    }
}

SpecChange Ledger::describe(const Subject& subject, const PlacedDifference& placed) {
    const Difference& difference = *placed.difference;
    const Role client = is_sent_by_clients(subject.message) ? Role::sender : Role::reader;
    const Breadth breadth = breadth_of(difference.lost, difference.gained);
    const std::string place = placed.place + difference.step;
    const std::string message = fmt::format("{}{}{} {}{}", place, place.empty() ? "" : " in ",
                                            subject.name, difference.text, caveat_for(breadth));
    return {.rule = (subject.message == Direction::request ? "request-" : "response-") +
                    difference.rule,
            .operation = operation_,
            .message = message,
            .old_position = position_or(difference.before, subject.places.before),
            .new_position = position_or(difference.after, subject.places.after),
            .breaking = breaks(difference, client),
            .loosens_tests = kind_ == Kind::operation && loosens(difference, client),
            .witness = witness_for(placed, client),
            .relation = std::string(name_of(breadth)),
            .summary = message,
            .pending_reason = pending_reason_of(difference)};
}

// As text, 5 is a string too, one value is a list of one, and nothing is null.
void Ledger::weigh_as_text(const Subject& subject, Versions<const Schema*> schemas,
                           const PlacedDifference& placed, SpecChange& change) const {
    const std::string& rule = placed.difference->rule;
    if (rule.starts_with("nullable-") && placed.place.empty()) {
        change.breaking = false;
        change.loosens_tests = false;
    }
    if (rule != "type-changed" || !(placed.place.empty() || placed.place == "/*")) {
        return;
    }
    const Schema* sent = is_sent_by_clients(subject.message) ? schemas.before : schemas.after;
    const Schema* taken = is_sent_by_clients(subject.message) ? schemas.after : schemas.before;
    if (!placed.place.empty()) {
        sent = items_of(sent);
        taken = items_of(taken);
    }
    const Conjunction sent_parts = with_alternatives({sent});
    if (any_has_type(sent_parts, Type::array) || any_has_type(sent_parts, Type::object)) {
        return;
    }
    const Schema* one =
        any_has_type(with_conjuncts({taken}), Type::array) ? items_of(taken) : taken;
    SchemaComparison& comparison = comparison_for(subject.message);
    change.breaking =
        change.breaking && !comparison.includes(one, &any_text) && !comparison.includes(one, sent);
}

// An operation that now uses another component has not changed either of them.
void Ledger::attribute(const Difference& difference, SpecChange& change) {
    if (!context_.components) {
        context_.components = {ComponentIndex(context_.before), ComponentIndex(context_.after)};
    }
    const bool is_said_now = difference.after.holder != nullptr || !difference.before.holder;
    const auto& [old_components, new_components] = *context_.components;
    const Statement& said = is_said_now ? difference.after : difference.before;
    const Statement& other = is_said_now ? difference.before : difference.after;
    const ComponentSite* site =
        (is_said_now ? new_components : old_components).site_of(owner_of(said));
    const Schema* counterpart =
        site != nullptr
            ? find_part_in(site->name, other, is_said_now ? old_components : new_components)
            : nullptr;
    if (counterpart == nullptr) {
        return;
    }
    if (other.holder == nullptr && !other.keyword) {
        (is_said_now ? change.old_position : change.new_position) = counterpart->source.position();
    }
    const std::string place = site->place + difference.step;
    change.component = site->name;
    change.summary =
        fmt::format("{}{}{} {}{}", place, place.empty() ? "" : " in ", site->name, difference.text,
                    caveat_for(breadth_of(difference.lost, difference.gained)));
}

}  // namespace specgate::inline specs
