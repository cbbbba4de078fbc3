#include "specs/diff/spec_diff.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "specs/diff/operation_pairs.h"
#include "specs/diff/parts.h"
#include "specs/diff/prose.h"
#include "specs/diff/scheme_renames.h"

namespace specgate::inline specs {
namespace {

Node root_of(const Api& api) {
    return api.documents.empty() ? Node() : api.documents.front()->root();
}

Position start_of(const Api& api) {
    const Node root = root_of(api);
    return root ? (root["paths"] ? root["paths"] : root).position() : Position();
}

// A spec without servers is served at the root of whichever host it came from.
std::vector<Server> servers_of(const Api& api) {
    const Server root{.position = start_of(api)};
    return api.servers.empty() ? std::vector<Server>(1, root) : api.servers;
}

std::vector<Server> servers_of(const Operation& operation, const Api& api) {
    return operation.servers.empty() ? servers_of(api) : operation.servers;
}

bool has_own_servers(const OperationPair& pair) {
    return !pair.before->servers.empty() || !pair.after->servers.empty();
}

// An operation that is known only by its id has moved, which is told already.
Versions<std::string> leads_of(const OperationPair& pair) {
    return pair.match == Match::id ? Versions<std::string>() : leads_of(*pair.before, *pair.after);
}

void compare_own_servers(const OperationPair& pair, const DiffContext& context, Ledger& ledger) {
    const Versions<std::vector<Server>> servers{servers_of(*pair.before, context.before),
                                                servers_of(*pair.after, context.after)};
    const Server& was = servers.before[0];
    const Server& is = servers.after[0];
    // No client that is given the API's host follows one operation to another.
    if (!pair.before->is_on_other_host && pair.after->is_on_other_host && was.host != is.host) {
        ledger.add("operation-moved", fmt::format("leaves the API's host for {}", is.host),
                   places_of(was, is));
    } else {
        compare_servers(servers, leads_of(pair), ledger);
    }
}

// Once for all the operations that have the API's servers.
void compare_root_servers(const std::vector<OperationPair>& pairs, DiffContext& context) {
    const Versions<std::vector<Server>> servers{servers_of(context.before),
                                                servers_of(context.after)};
    const Server& was = servers.before[0];
    const Server& is = servers.after[0];
    const bool is_stated = !context.before.servers.empty() && !context.after.servers.empty();
    Ledger ledger(context, "", Ledger::Kind::operation);
    std::set<std::pair<std::string, std::string>> compared;
    for (const OperationPair& pair : pairs) {
        if (!pair.before || !pair.after || pair.match == Match::id || has_own_servers(pair)) {
            continue;
        }
        const Versions<std::string> leads = leads_of(pair);
        if (!compared.emplace(leads.before, leads.after).second) {
            continue;
        }
        if (is_stated) {
            compare_servers(servers, leads, ledger);
        } else if (pair.match == Match::path) {
            ledger.add("base-path-stated",
                       fmt::format("the base path goes from {} to {}", describe_base_path(was),
                                   describe_base_path(is)),
                       places_of(was, is));
        }
    }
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
    if (has_own_servers(pair)) {
        compare_own_servers(pair, context, ledger);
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

    // The base path is the first server's, so a new order or another server must not count.
    const bool keeps_base =
        std::ranges::count(after.servers, before.base_path, &Server::base_path) > 0;
    const std::string new_base = keeps_base ? before.base_path : after.base_path;
    const std::vector<OperationPair> pairs =
        pair_operations({before.operations, before.base_path}, {after.operations, new_base});
    const std::vector<OperationPair> webhooks =
        pair_operations({before.webhooks}, {after.webhooks});
    std::vector<OperationPair> all = pairs;
    all.insert(all.end(), webhooks.begin(), webhooks.end());
    context.scheme_renames = find_scheme_renames(before, after, all);

    compare_root_servers(pairs, context);
    for (const OperationPair& pair : pairs) {
        compare_pair(pair, Ledger::Kind::operation, context);
    }
    for (const OperationPair& pair : webhooks) {
        compare_pair(pair, Ledger::Kind::webhook, context);
    }
    context.diff.prose_changes = count_prose_changes(before, after);
    return std::move(context.diff);
}

}  // namespace specgate::inline specs
