#include "specs/diff/spec_diff.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "specs/diff/operation_pairs.h"
#include "specs/diff/parts.h"
#include "specs/diff/prose.h"
#include "specs/documents/json_text.h"

namespace specgate {
namespace {

Node root_of(const Api& api) {
    return api.documents.empty() ? Node() : api.documents.front()->root();
}

Position start_of(const Api& api) {
    const Node root = root_of(api);
    return root ? (root["paths"] ? root["paths"] : root).position() : Position();
}

// Where a spec says where it is served; empty if it does not.
Node address_in(const Api& api) {
    for (const char* key : {"servers", "basePath", "host"}) {
        if (const Node node = root_of(api)[key]) {
            return node;
        }
    }
    return {};
}

std::set<std::string> servers_of(const Api& api) {
    std::set<std::string> servers;
    for (const Node& server : root_of(api)["servers"].items()) {
        const Node variables = server["variables"];
        servers.insert(server["url"].text() + (variables ? compact_json(variables.value()) : ""));
    }
    return servers;
}

// The base path is the first server's, so a new order or another server must not count.
bool keeps_servers(const Api& before, const Api& after) {
    const std::set<std::string> servers = servers_of(before);
    return !servers.empty() && std::ranges::includes(servers_of(after), servers);
}

void tell_base_path(DiffContext& context) {
    const auto path = [](const Api& api) { return api.base_path.empty() ? "/" : api.base_path; };
    const auto place = [](const Api& api) {
        return address_in(api) ? address_in(api).position() : start_of(api);
    };
    const bool was_stated = address_in(context.before) && address_in(context.after);
    Ledger(context, "", Ledger::Kind::operation)
        .add(was_stated ? "base-path-changed" : "base-path-stated",
             fmt::format("the base path goes from {} to {}", path(context.before),
                         path(context.after)),
             {place(context.before), place(context.after)});
}

void compare_pair(const OperationPair& pair, Ledger::Kind kind, DiffContext& context) {
    const std::string noun = kind == Ledger::Kind::operation ? "operation" : "webhook";
    const std::string name = name_of(pair.after != nullptr ? *pair.after : *pair.before);
    Ledger ledger(context, name, kind);
    if (pair.before == nullptr) {
        ledger.add(noun + "-added", "is added" + remark_on(pair.after->pending),
                   {start_of(context.before), pair.after->position});
        return;
    }
    if (pair.after == nullptr) {
        ledger.add(noun + "-removed", "is removed",
                   {pair.before->position, start_of(context.after)});
        return;
    }
    if (pair.match == Match::id) {
        ledger.add("operation-moved", "takes the place of " + name_of(*pair.before),
                   places_of(*pair.before, *pair.after));
    }
    compare_operation(*pair.before, *pair.after, ledger);
    if (kind == Ledger::Kind::operation) {
        context.diff.earlier_operations[name] = pair.before;
    }
}

}  // namespace

SpecDiff diff_specs(const Api& before, const Api& after) {
    const auto is_swagger = [](const Api& api) {
        return static_cast<bool>(root_of(api)["swagger"]);
    };
    DiffContext context{before, after, is_swagger(before) != is_swagger(after)};

    const std::string new_base = keeps_servers(before, after) ? before.base_path : after.base_path;
    const std::vector<OperationPair> pairs =
        pair_operations({before.operations, before.base_path}, {after.operations, new_base});
    if (std::ranges::count(pairs, Match::path, &OperationPair::match) > 0) {
        tell_base_path(context);
    }
    for (const OperationPair& pair : pairs) {
        compare_pair(pair, Ledger::Kind::operation, context);
    }
    for (const OperationPair& pair : pair_operations({before.webhooks}, {after.webhooks})) {
        compare_pair(pair, Ledger::Kind::webhook, context);
    }
    context.diff.prose_changes = count_prose_changes(before, after);
    return std::move(context.diff);
}

}  // namespace specgate
