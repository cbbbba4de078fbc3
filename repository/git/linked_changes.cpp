#include "repository/git/linked_changes.h"

#include <algorithm>
#include <set>

namespace specgate::inline repository {
namespace {

struct Link {
    std::string path;
    std::string target;  // From the root, which is "".
};

// Those of base, and those that the change adds.
std::vector<Link> links_in(const Change& change) {
    const std::filesystem::path& root = change.repository.root();
    std::vector<Link> links;
    const auto add = [&](const std::string& path, const std::filesystem::path& target) {
        const std::string inner = (root / target / "").lexically_relative(root).parent_path();
        links.push_back({path, inner});
    };
    for (const RevisionTree::Entry& entry : change.base_files.entries()) {
        if (entry.is_link) {
            add(entry.path, change.base_files.follow_links(entry.path));
        }
    }
    for (const std::string& path : change.changed) {
        if (std::error_code broken;
            is_symlink(std::filesystem::symlink_status(root / path, broken))) {
            add(path, std::filesystem::weakly_canonical(root / path, broken));
        }
    }
    return links;
}

// What those of `paths` that lie behind the link are called by way of it.
std::vector<std::string> names_through(const Link& link, const std::vector<std::string>& paths) {
    const std::string folder = link.target.empty() ? "" : link.target + "/";
    std::vector<std::string> names;
    for (const std::string& path : paths) {
        if (path == link.target) {
            names.push_back(link.path);
        } else if (path.starts_with(folder) && !path.starts_with(link.path + "/")) {
            names.push_back(link.path + "/" + path.substr(folder.size()));
        }
    }
    return names;
}

}  // namespace

std::vector<std::string> changed_by_any_name(const Change& change) {
    constexpr int max_links_in_a_path = 4;  // A link may lead to a folder that holds it.
    const std::vector<Link> links = links_in(change);
    std::set<std::string> names(change.changed.begin(), change.changed.end());
    for (const Link& link : links) {
        if (names.contains(link.path)) {
            std::ranges::copy(names_through(link, change.files), std::inserter(names, names.end()));
        }
    }
    for (int round = 0; round < max_links_in_a_path && !links.empty(); ++round) {
        const std::vector<std::string> known(names.begin(), names.end());
        for (const Link& link : links) {
            std::ranges::copy(names_through(link, known), std::inserter(names, names.end()));
        }
    }
    return {names.begin(), names.end()};
}

}  // namespace specgate::inline repository
