// Changes to where operations are served. Whole addresses are compared, so a prefix may move
// between the servers and the paths.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "specs/diff/parts.h"

namespace specgate::inline specs {
namespace {

using Servers = std::vector<Server>;

std::string origin_of(const Server& server) {
    return server.host.empty() ? ""
                               : server.scheme + (server.scheme.empty() ? "" : "://") + server.host;
}

// A developer's own machine has no clients to lose.
bool is_local(const Server& server) {
    const std::string name = server.host.substr(0, server.host.rfind(':'));
    return name == "localhost" || name == "0.0.0.0" || name.starts_with("127.") ||
           server.host.starts_with("[::1]");
}

// What one version leaves open may be what the other states.
bool may_share_origin(const Server& first, const Server& second) {
    const auto agree = [](const std::string& one, const std::string& other) {
        return one.empty() || other.empty() || one == other;
    };
    return agree(first.scheme, second.scheme) && agree(first.host, second.host);
}

// The servers of one version, and what its paths have in front that the other version's lack.
struct Addresses {
    Servers servers;
    std::string lead;

    const Server* find(const Server& server, const std::string& its_lead) const {
        const auto is_same = [&](const Server& own) {
            return own.base_path + lead == server.base_path + its_lead &&
                   (is_local(server) || may_share_origin(own, server));
        };
        const auto best = std::ranges::max_element(servers, {}, [&](const Server& own) {
            return is_same(own) ? 1 + static_cast<int>(own.is_default) : 0;
        });
        return is_same(*best) ? &*best : nullptr;
    }

    Servers missing_from(const Addresses& other) const {
        Servers missing = servers;
        std::erase_if(missing, [&](const Server& server) { return other.find(server, lead); });
        return missing;
    }
};

// The same spec is often published once for each environment, so another host breaks nobody.
void tell_new_hosts(Servers& lost, Servers& gained, const Versions<std::string>& leads,
                    Ledger& ledger) {
    std::erase_if(lost, [&](const Server& was) {
        const auto is = std::ranges::find_if(gained, [&](const Server& server) {
            return server.host != was.host &&
                   server.base_path + leads.after == was.base_path + leads.before;
        });
        if (is == gained.end()) {
            return false;
        }
        ledger.add("server-host-changed",
                   fmt::format("the server {} is now {}", origin_of(was), origin_of(*is)),
                   places_of(was, *is));
        gained.erase(is);
        return true;
    });
}

void tell_lost_and_gained(const Addresses& before, const Addresses& after, Ledger& ledger) {
    Servers gained = after.missing_from(before);
    std::set<std::string> moves;
    Servers all_lost = before.missing_from(after);
    tell_new_hosts(all_lost, gained, {before.lead, after.lead}, ledger);
    for (const Server& lost : all_lost) {
        const auto moved = std::ranges::find_if(
            gained, [&](const Server& server) { return may_share_origin(lost, server); });
        if (moved == gained.end()) {
            SpecChange& change = ledger.add("server-removed",
                                            fmt::format("the server {}{} is removed",
                                                        origin_of(lost), describe_base_path(lost)),
                                            places_of(lost, after.servers[0]));
            change.breaking = !is_local(lost) || all_lost.size() == before.servers.size();
            continue;
        }
        const std::string move = fmt::format("the base path goes from {} to {}",
                                             describe_base_path(lost), describe_base_path(*moved));
        if (moves.insert(move).second) {
            ledger.add("base-path-changed", move, places_of(lost, *moved));
        }
        gained.erase(moved);
    }
    for (const Server& server : gained) {
        ledger.add(
            "server-added",
            fmt::format("the server {}{} is added", origin_of(server), describe_base_path(server)),
            places_of(before.servers[0], server));
    }
}

// A list of servers that becomes one with variables had no defaults to change.
void tell_new_defaults(const Addresses& before, const Addresses& after, Ledger& ledger) {
    if (std::ranges::all_of(before.servers, &Server::is_default)) {
        return;
    }
    for (const Server& server : before.servers) {
        const Server* kept = server.is_default ? after.find(server, before.lead) : nullptr;
        if (kept != nullptr && !kept->is_default) {
            ledger.add("server-default-changed",
                       fmt::format("the defaults of a server's variables no longer give {}{}",
                                   origin_of(server), describe_base_path(server)),
                       places_of(server, *kept));
        }
    }
}

}  // namespace

std::string describe_base_path(const Server& server) {
    return server.base_path.empty() ? "/" : server.base_path;
}

Versions<std::string> leads_of(const Operation& before, const Operation& after) {
    std::string was = shape_of(before.path);
    std::string is = shape_of(after.path);
    while (!was.empty() && !is.empty() && was.back() == is.back()) {
        was.pop_back();
        is.pop_back();
    }
    return {was, is};
}

void compare_servers(const Versions<Servers>& servers, const Versions<std::string>& leads,
                     Ledger& ledger) {
    const Addresses before{servers.before, leads.before};
    const Addresses after{servers.after, leads.after};
    tell_lost_and_gained(before, after, ledger);
    tell_new_defaults(before, after, ledger);
}

}  // namespace specgate::inline specs
