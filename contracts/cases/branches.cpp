#include "contracts/cases/branches.h"

#include <algorithm>

#include "specs/documents/json_text.h"
#include "specs/samples/sample.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

std::string sole_value(const Schema& schema) {
    const bool has_one = schema.enumeration != nullptr && schema.enumeration->size() == 1;
    const Json* value = has_one ? &schema.enumeration->front() : schema.constant;
    return value != nullptr && value->is_primitive() ? plain_text(*value) : "";
}

std::string name_by_content(const Schema& schema) {
    for (const auto& [name, property] : schema.properties) {
        if (!sole_value(*property).empty() && std::ranges::count(schema.required, name) > 0) {
            return name + "=" + sole_value(*property);
        }
    }
    if (!schema.required.empty()) {
        const std::set<std::string> sorted(schema.required.begin(), schema.required.end());
        return join({sorted.begin(), sorted.end()}, "+");
    }
    if (!sole_value(schema).empty() || !schema.format.empty()) {
        return sole_value(schema).empty() ? schema.format : sole_value(schema);
    }
    return schema.types.empty() ? "other" : std::string(name_of(schema.types[0]));
}

std::string branch_name(const Schema& schema) {
    if (const Node reference = schema.source["$ref"]; reference.is_text()) {
        return reference.text().substr(reference.text().rfind('/') + 1);
    }
    return schema.all_of.empty() ? abbreviate(name_by_content(schema), 60)
                                 : branch_name(*schema.all_of.back());
}

bool is_null(const Schema& schema) {
    return schema.types == std::vector{Type::null} || sole_value(schema) == "null";
}

}  // namespace

std::vector<NamedBranch> branches_of(const Schema& schema) {
    std::vector<NamedBranch> branches;
    for (const auto* alternatives : {&schema.one_of, &schema.any_of}) {
        for (const Schema* alternative : *alternatives) {
            if (!is_null(*alternative)) {
                branches.push_back({&schema, alternative, branch_name(*alternative)});
            }
        }
    }
    if (!branches.empty() || !schema.discriminator) {
        return branches;
    }
    for (const auto& [tag, heir] : schema.discriminator->mapping) {
        if (heir != &schema && std::ranges::count(branches, heir, &NamedBranch::schema) == 0) {
            branches.push_back({&schema, heir, tag});
        }
    }
    return branches;
}

bool takes_branch(const Json& value, const NamedBranch& branch) {
    const auto& discriminator = branch.owner->discriminator;
    if (discriminator && value.contains(discriminator->property)) {
        const auto named = discriminator->mapping.find(plain_text(value[discriminator->property]));
        if (named != discriminator->mapping.end()) {
            const Conjunction parts = conjuncts_of(*branch.schema);
            return named->second == branch.schema ||
                   (named->second != branch.owner && std::ranges::count(parts, named->second) > 0);
        }
    }
    return is_valid(*branch.schema, value, {Direction::request});
}

// The sampler is given copies that stand alone, among which the owner has only this branch left.
std::optional<Json> sample_branch(const Conjunction& schemas, const NamedBranch& branch,
                                  std::string_view name) {
    const SampleRules rules{.direction = Direction::request, .name = name};
    if (branch.owner->one_of.empty() && branch.owner->any_of.empty()) {
        Conjunction with_heir{branch.schema};
        std::ranges::copy(schemas, std::back_inserter(with_heir));
        return sample(with_heir, rules);
    }
    std::vector<Schema> copies;
    copies.reserve(schemas.size());
    Schema whole;
    for (const Schema* schema : schemas) {
        Schema& copy = copies.emplace_back(*schema);
        copy.reference = copy.unevaluated_properties = copy.unevaluated_items = nullptr;
        copy.all_of.clear();
        copy.examples.clear();
        for (auto* alternatives : {&copy.one_of, &copy.any_of}) {
            if (std::ranges::count(*alternatives, branch.schema) > 0) {
                *alternatives = {branch.schema};
            }
        }
        whole.all_of.push_back(&copy);
    }
    // Of a oneOf, the leanest value may match another branch as well.
    std::optional<Json> lean = sample(whole, rules);
    if (lean && is_valid(*branch.owner, *lean, {Direction::request})) {
        return lean;
    }
    return sample(whole, {.direction = Direction::request, .fill = Fill::all, .name = name});
}

}  // namespace specgate::inline contracts
