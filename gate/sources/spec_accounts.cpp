#include "gate/sources/spec_accounts.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "support/lists.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

constexpr size_t max_quoted_prose = 160;

// Descriptions, summaries and examples, each with its line.
using ProseLines = std::map<std::string, Position>;

// Empty unless the node has a `$ref` into one of the spec's files.
Node referent_of(Node node, const Api& api) {
    if (!node.is_object() || !node["$ref"].is_text()) {
        return {};
    }
    const Reference reference = parse_reference(node["$ref"].text());
    const std::string& own = node.document().path();
    const std::string path =
        reference.address.empty() ? own : resolve_address(own, reference.address);
    const auto document = std::ranges::find(api.documents, path, &Document::path);
    const bool is_pointer = reference.fragment.empty() || reference.fragment.starts_with('/');
    return document == api.documents.end() || !is_pointer
               ? Node()
               : (*document)->root().at_pointer(reference.fragment);
}

Node node_of(const Operation& operation, const Api& api) {
    const Node item = api.documents[0]->root()["paths"][operation.path];
    const Node referent = referent_of(item, api);
    return (referent ? referent : item)[lowercase(operation.method)];
}

bool holds_prose(const std::string& key, Node value) {
    return key == "example" || key == "examples" ||
           ((key == "description" || key == "summary") && value.is_text());
}

// Of the operation, and of all that it refers to.
ProseLines prose_of(const Operation& operation, const Api& api) {
    ProseLines prose;
    std::set<const Json*> seen;
    for (std::vector<Node> open{node_of(operation, api)}; !open.empty();) {
        const Node node = open.back();
        open.pop_back();
        if (!node || !seen.insert(&node.value()).second) {
            continue;
        }
        append(open, node.is_list() ? node.items() : std::vector{referent_of(node, api)});
        for (const auto& [key, member] : (node.is_object() ? node : Node()).members()) {
            if (holds_prose(key, member)) {
                prose.emplace(compact_json(member.value()), member.position());
            }
            open.push_back(member);
        }
    }
    return prose;
}

std::optional<SpecAccount> account_in_prose(const std::string& name, const GatedApi& api) {
    const Operation* before = find_operation(api.base.api, name);
    const Operation* after = find_operation(api.head.api, name);
    if (api.is_unseen || api.diff.prose_changes == 0 || before == nullptr || after == nullptr) {
        return std::nullopt;
    }
    const ProseLines earlier = prose_of(*before, api.base.api);
    for (const auto& [text, position] : prose_of(*after, api.head.api)) {
        if (!earlier.contains(text)) {
            return SpecAccount{name,
                               fmt::format("{} changes only in the spec's words, which now say {}",
                                           name, abbreviate(text, max_quoted_prose)),
                               position};
        }
    }
    return std::nullopt;
}

// `name` may be the operation's on either side.
bool concerns(const SpecChange& change, const std::string& name, const GatedApi& api) {
    if (change.operation.empty()) {
        return change.breaking && find_operation(api.base.api, name) != nullptr;
    }
    const auto earlier = api.diff.earlier_operations.find(change.operation);
    return change.operation == name ||
           (earlier != api.diff.earlier_operations.end() && name_of(*earlier->second) == name);
}

std::optional<SpecAccount> find_account(const std::string& name, const GatePlan& plan) {
    for (const GatedApi& api : plan.apis) {
        for (const SpecChange& change : api.diff.changes) {
            if (concerns(change, name, api) && !(api.is_unseen && change.loosens_tests)) {
                return SpecAccount{name,
                                   fmt::format("{} changes in the spec: {}", name, change.message),
                                   position_of(change)};
            }
        }
        if (std::optional<SpecAccount> account = account_in_prose(name, api)) {
            return account;
        }
    }
    return std::nullopt;
}

}  // namespace

void add_spec_accounts(const GatePlan& plan, std::vector<ChangedBehaviour>& behaviours) {
    std::map<std::string, std::optional<SpecAccount>> known;
    for (ChangedBehaviour& behaviour : behaviours) {
        for (const std::string& name : behaviour.edit.operations) {
            const auto [entry, is_new] = known.try_emplace(name);
            std::optional<SpecAccount>& account = entry->second;
            if (is_new) {
                account = find_account(name, plan);
            }
            if (account) {
                behaviour.accounts.push_back(*account);
            }
        }
    }
}

}  // namespace specgate::inline gate
