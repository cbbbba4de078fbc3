// Gathers the changes to one operation, and works out what follows from each.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "specs/compare/comparison.h"
#include "specs/diff/components.h"
#include "specs/diff/spec_diff.h"

namespace specgate::inline specs {

// One thing in the old version and in the new.
template <typename Item>
struct Versions {
    Item before;
    Item after;
};

using Places = Versions<Position>;

template <typename Item>
Places places_of(const Item& before, const Item& after) {
    return {before.position, after.position};
}

// What the ledgers of one diff share.
struct DiffContext {
    const Api& before;
    const Api& after;
    bool is_conversion = false;  // Only one of the versions is Swagger 2.0.
    SchemaComparison from_clients{Direction::request};
    SchemaComparison to_clients{Direction::response};
    std::optional<Versions<ComponentIndex>> components;  // Made when a schema first differs.
    SpecDiff diff;
    std::map<std::string, std::string> scheme_renames;  // The new name, by the old one.
};

// What a schema describes.
struct Subject {
    std::string name;      // "the 200 response body"
    Direction message;     // Whether that is in the request or in the response.
    Places places;         // Of what holds the schema.
    bool is_text = false;  // It travels as text, as a parameter does.
};

class Ledger {
public:
    enum class Kind { operation, webhook };

    Ledger(DiffContext& context, std::string operation, Kind kind)
        : context_(context), operation_(std::move(operation)), kind_(kind) {}

    // The result holds until the next change is added.
    SpecChange& add(std::string_view rule, const std::string& message, const Places& places);

    // For a flag that has come or gone: the rule is `stem` with "-added" or "-removed".
    void add_if_toggled(const std::string& stem, Versions<bool> is_set, const std::string& subject,
                        const std::string& adjective, const Places& places);
    void add_if_pending_toggled(const std::string& owner, const Versions<Pending>& marks,
                                const std::string& subject, const Places& places);

    void add_schema_changes(const Subject& subject, Versions<const Schema*> schemas);
    void add_rename(const std::string& before, const std::string& after);

    bool is_conversion() const { return context_.is_conversion; }

    // What the new version calls a security scheme of the old one.
    const std::string& new_name_of(const SecurityScheme& scheme) const {
        const auto renamed = context_.scheme_renames.find(scheme.name);
        return renamed == context_.scheme_renames.end() ? scheme.name : renamed->second;
    }

    // Whether the messages go from clients to the service.
    bool is_sent_by_clients(Direction message) const {
        return (message == Direction::request) == (kind_ == Kind::operation);
    }

    SchemaComparison& comparison_for(Direction message) const {
        return is_sent_by_clients(message) ? context_.from_clients : context_.to_clients;
    }

private:
    SpecChange describe(const Subject& subject, const PlacedDifference& placed);
    void weigh_as_text(const Subject& subject, Versions<const Schema*> schemas,
                       const PlacedDifference& placed, SpecChange& change) const;
    void attribute(const Difference& difference, SpecChange& change);

    DiffContext& context_;
    std::string operation_;
    Kind kind_;
};

// "; it is pending: REASON", or nothing.
std::string remark_on(const Pending& pending);

}  // namespace specgate::inline specs
