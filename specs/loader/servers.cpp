#include "specs/loader/servers.h"

#include <algorithm>

#include "specs/documents/uri.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

// Beyond this many for one server, its further variables keep their defaults.
constexpr size_t max_addresses = 1000;

std::string tidy_path(const std::string& path) {
    std::vector<std::string> segments = split(path, '/');
    std::erase(segments, "");
    std::erase(segments, ".");
    return segments.empty() ? "" : "/" + join(segments, "/");
}

Server server_at(const std::string& url, const Position& position) {
    Server server{.base_path = tidy_path(path_of_url(url)), .position = position};
    const size_t slashes = url.starts_with("//") ? 0 : url.find("://");
    if (slashes == std::string::npos) {
        return server;
    }
    const size_t start = url.find("//") + 2;
    server.scheme = lowercase(url.substr(0, slashes));
    server.host = lowercase(url.substr(start, url.find_first_of("/?#", start) - start));
    server.host.erase(0, server.host.rfind('@') + 1);
    if (server.host.ends_with(server.scheme == "https" ? ":443" : ":80")) {
        server.host.erase(server.host.rfind(':'));
    }
    return server;
}

// The default comes first.
std::vector<std::string> values_of(Node variable) {
    std::vector<std::string> values{variable["default"].text()};
    for (const Node& value : (variable["enum"].is_list() ? variable["enum"] : Node()).items()) {
        if (value.text() != values[0]) {
            values.push_back(value.text());
        }
    }
    return values;
}

std::vector<std::string> urls_of(Node server) {
    std::vector<std::string> urls{server["url"].text()};
    for (const auto& [name, variable] : server["variables"].members()) {
        const std::string placeholder = "{" + name + "}";
        std::vector<std::string> values = values_of(variable);
        if (!contains(urls[0], placeholder) || urls.size() * values.size() > max_addresses) {
            values.resize(1);
        }
        std::vector<std::string> filled;
        for (const std::string& url : urls) {
            for (const std::string& value : values) {
                filled.push_back(replace_all(url, placeholder, value));
            }
        }
        urls = std::move(filled);
    }
    return urls;
}

std::vector<Server> read_list(Node list) {
    std::vector<Server> servers;
    for (const Node& item : list.items()) {
        const size_t first = servers.size();
        for (const std::string& url : urls_of(item)) {
            servers.push_back(server_at(url, item.position()));
            servers.back().is_default = servers.size() == first + 1;
        }
    }
    return servers;
}

std::vector<Server> read_swagger2_servers(Node root, Node schemes) {
    const Node place = root["host"] ? root["host"] : root["basePath"];
    if (!place) {
        return {};
    }
    std::vector<std::string> names =
        schemes.is_list() ? schemes.texts() : std::vector<std::string>();
    names.resize(std::max<size_t>(names.size(), 1));
    std::vector<Server> servers;
    for (const std::string& scheme : names) {
        servers.push_back(server_at(scheme + "://" + root["host"].text(), place.position()));
        servers.back().base_path = tidy_path(path_of_url(root["basePath"].text()));
    }
    return servers;
}

std::string detour_between(const std::string& from, const std::string& to) {
    if (from == to) {
        return "";
    }
    std::string detour;
    for (auto count = std::ranges::count(from, '/'); count > 0; --count) {
        detour += "/..";
    }
    return detour + percent_encode(to, "/:@%");
}

}  // namespace

std::vector<Server> read_root_servers(Node root) {
    const std::vector<Server> listed = read_list(root["servers"]);
    return listed.empty() ? read_swagger2_servers(root, root["schemes"]) : listed;
}

void read_own_servers(const Loading& loading, Node path_item, Node node, Operation& operation) {
    std::vector<Server>& servers = operation.servers;
    servers = node["schemes"] ? read_swagger2_servers(loading.root, node["schemes"])
                              : read_list(node["servers"]);
    servers = servers.empty() ? read_list(path_item["servers"]) : servers;
    if (servers.empty()) {
        return;
    }
    const auto is_at_home = [&](const Server& server) {
        return server.host.empty() ||
               std::ranges::count(loading.servers, server.host, &Server::host) > 0;
    };
    std::ranges::stable_sort(servers, std::greater(), is_at_home);
    operation.is_on_other_host = !is_at_home(servers[0]);
    operation.detour = detour_between(loading.servers.empty() ? "" : loading.servers[0].base_path,
                                      servers[0].base_path);
}

}  // namespace specgate::inline specs
