#include "contracts/cases/sites.h"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "contracts/cases/hosts.h"
#include "contracts/checks/check_request.h"
#include "contracts/http/names.h"
#include "contracts/messages/bodies.h"
#include "specs/model/media_types.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

constexpr int max_depth = 6;

// A site whose value is yet to be chosen: most are never reached in a schema that is very large.
struct Lead {
    Site site;
    Conjunction fresh;      // The schemas whose properties and branches start here.
    Conjunction outer;      // Those of the object or list that holds it.
    Conjunction ancestors;  // Those with properties that it lies within.
    std::optional<NamedBranch> branch;
    int depth = 0;
};

// A query parameter goes by its bare name, unless that could be taken for a part of the body.
std::string label_of(const Parameter& parameter) {
    if (parameter.location == Location::path) {
        return "{" + parameter.name + "}";
    }
    const bool is_plain =
        parameter.location == Location::query && !parameter.name.starts_with("body");
    return is_plain ? parameter.name
                    : fmt::format("{} {}", name_of(parameter.location), parameter.name);
}

// Credentials and content negotiation have cases of their own.
bool is_reserved(const Operation& operation, const Parameter& parameter) {
    const std::string name = lowercase(parameter.name);
    const auto is_key = [&](const SecurityScheme& scheme) {
        return scheme.location == parameter.location && lowercase(scheme.key) == name;
    };
    const auto has_key = [&](const SecurityRequirement& requirement) {
        return std::ranges::any_of(requirement, is_key);
    };
    const bool is_protocol = name == "authorization" || name == "accept" || name == "host" ||
                             name == "user-agent" || name == "accept-encoding" ||
                             name == "content-type" || name == "content-length";
    return (parameter.location == Location::header && is_protocol) ||
           std::ranges::any_of(operation.security, has_key);
}

// An alternative that is the only one beside null simply applies.
Conjunction settled(const Conjunction& schemas) {
    Conjunction all = with_conjuncts(schemas);
    for (size_t index = 0; index < all.size(); ++index) {
        const Schema& schema = *all[index];
        if (schema.one_of.size() + schema.any_of.size() > 0 && branches_of(schema).size() == 1) {
            add_conjuncts(*branches_of(schema)[0].schema, all);
        }
    }
    return all;
}

bool has_other_end(const std::string& name, const std::set<std::string>& neighbours) {
    return std::ranges::any_of(neighbours, [&](const std::string& other) {
        return other != name && are_two_ends(name, other);
    });
}

class SiteWalk {
public:
    SiteWalk(const Operation& operation, const FixedValues& fixed)
        : operation_(operation), fixed_(fixed) {}

    void add_parameters(const SharedInputs& usual) {
        std::set<std::string> names;
        for (const Parameter& parameter : operation_.parameters) {
            names.insert(parameter.name);
        }
        for (const Parameter& parameter : operation_.parameters) {
            if (!is_reserved(operation_, parameter)) {
                add({.place = {&parameter},
                     .label = label_of(parameter),
                     .presence = parameter.required ? Presence::required : Presence::optional,
                     .schemas = {parameter.schema},
                     .position = parameter.position,
                     .before = usual,
                     .has_other_end = has_other_end(parameter.name, names)});
            }
        }
    }

    void add_body(const std::string& label, Presence presence, const SharedInputs& start) {
        // Whether a body such as XML is invalid depends on how the service reads it.
        if (start->content != nullptr && is_sound(*start, {}) &&
            !check_request(operation_, build_request(operation_, *start, Damage::none))
                 .has_loose_encoding) {
            add({.label = label,
                 .presence = presence,
                 .schemas = {start->content->schema},
                 .position = start->content->position,
                 .before = start});
        }
    }

    void run(const SiteVisitor& visit) {
        for (; !leads_.empty(); leads_.pop_front()) {
            Lead& lead = leads_.front();
            const Hosts hosts(operation_, fixed_);
            lead.site.host = lead.branch ? hosts.with_branch(lead.site, lead.outer, *lead.branch)
                                         : hosts.with_value(lead.site, lead.outer);
            if (!lead.site.host) {
                continue;
            }
            if (!visit(lead.site)) {
                return;
            }
            if (lead.depth < max_depth && !fixed_.holds(*lead.site.host, lead.site.place)) {
                add_branches(lead);
                add_members(lead);
                add_elements(lead);
            }
        }
    }

private:
    Lead& add(Site site) {
        site.schemas = settled(site.schemas);
        Conjunction fresh = site.schemas;
        return leads_.emplace_back(Lead{std::move(site), std::move(fresh)});
    }

    Lead& add_within(const Lead& outer, const std::string& token, const std::string& suffix,
                     const Conjunction& schemas) {
        const Node source = schemas.empty() ? Node() : schemas[0]->source;
        Lead& lead = add({.place = child_of(outer.site.place, token),
                          .label = outer.site.label + suffix,
                          .presence = Presence::element,
                          .schemas = schemas,
                          .position = source ? source.position() : outer.site.position,
                          .before = outer.site.host});
        lead.outer = outer.site.schemas;
        lead.ancestors = outer.ancestors;
        std::ranges::copy(outer.site.schemas, std::back_inserter(lead.ancestors));
        lead.depth = outer.depth + 1;
        return lead;
    }

    static bool recurses(const Lead& lead) {
        const auto is_new = [&](const Schema* schema) {
            return !schema->properties.empty() && std::ranges::count(lead.ancestors, schema) == 0;
        };
        return !property_names(lead.fresh).empty() && std::ranges::none_of(lead.fresh, is_new);
    }

    void add_branches(const Lead& outer) {
        for (const Schema* schema : outer.fresh) {
            const std::vector<NamedBranch> branches = branches_of(*schema);
            const auto is_chosen = [&](const NamedBranch& branch) {
                return std::ranges::count(outer.site.schemas, branch.schema) > 0;
            };
            if (std::ranges::count(outer.ancestors, schema) > 0 ||
                std::ranges::any_of(branches, is_chosen)) {
                continue;
            }
            for (const NamedBranch& branch : branches) {
                add_branch(outer, branch);
            }
        }
    }

    void add_branch(const Lead& outer, const NamedBranch& branch) {
        Lead& lead = leads_.emplace_back(outer);
        lead.site.label += "(" + branch.name + ")";
        lead.site.presence = Presence::branch;
        lead.site.position = branch.schema->source.position();
        lead.site.before = outer.site.host;
        lead.site.schemas.push_back(branch.schema);
        lead.site.schemas = settled(lead.site.schemas);
        lead.fresh.assign(lead.site.schemas.begin() + std::ssize(outer.site.schemas),
                          lead.site.schemas.end());
        lead.outer = outer.site.schemas;
        lead.branch = branch;
        ++lead.depth;
    }

    void add_members(const Lead& outer) {
        if (!outer.site.value().is_object() || recurses(outer)) {
            return;
        }
        std::set<std::string> names = property_names(outer.fresh);
        std::set<std::string> required;
        for (const Schema* schema : outer.site.schemas) {
            required.insert(schema->required.begin(), schema->required.end());
        }
        for (const Schema* schema : outer.fresh) {
            names.insert(schema->required.begin(), schema->required.end());
        }
        for (const std::string& name : names) {
            const Conjunction schemas = schemas_of_member(outer.site.schemas, name);
            const auto is_read_only = [](const Schema* schema) {
                return is_withheld(*schema, Direction::request);
            };
            if (std::ranges::none_of(schemas, is_read_only)) {
                Site& site = add_within(outer, name, "." + name, schemas).site;
                site.presence = required.contains(name) ? Presence::required : Presence::optional;
                site.has_other_end = has_other_end(name, names);
            }
        }
    }

    void add_elements(const Lead& outer) {
        const Json& value = outer.site.value();
        size_t prefix = 0;
        bool has_items = false;
        bool is_map = false;
        for (const Schema* schema : outer.fresh) {
            prefix = std::max(prefix, schema->prefix_items.size());
            has_items = has_items || schema->items != nullptr;
            is_map = is_map || schema->additional_properties || !schema->pattern_properties.empty();
        }
        for (size_t index = 0; value.is_array() && index < prefix + (has_items ? 1 : 0); ++index) {
            add_within(outer, std::to_string(index),
                       index < prefix ? fmt::format("[{}]", index) : "[]",
                       schemas_of_item(outer.site.schemas, index));
        }
        const std::set<std::string> named = property_names(with_alternatives(outer.site.schemas));
        for (auto entry = value.begin(); is_map && value.is_object() && entry != value.end();
             ++entry) {
            if (!named.contains(entry.key())) {
                add_within(outer, entry.key(), ".*",
                           schemas_of_member(outer.site.schemas, entry.key()));
                break;
            }
        }
    }

    const Operation& operation_;
    const FixedValues& fixed_;
    std::deque<Lead> leads_;
};

}  // namespace

bool Site::is_in_json() const {
    const Parameter* parameter = place.parameter;
    return is_json(parameter ? parameter->encoding.media_type : concrete_type(*host->content));
}

void visit_sites(const Operation& operation, const std::vector<SharedInputs>& starts,
                 const FixedValues& fixed, const SiteVisitor& visit) {
    SiteWalk walk(operation, fixed);
    walk.add_parameters(starts[0]);
    if (operation.body) {
        walk.add_body("body", operation.body->required ? Presence::required : Presence::optional,
                      starts[0]);
    }
    for (size_t index = 1; index < starts.size(); ++index) {
        walk.add_body(fmt::format("body({})", starts[index]->content->media_type),
                      Presence::element, starts[index]);
    }
    walk.run(visit);
}

}  // namespace specgate::inline contracts
