#include "gate/audit/spec_history.h"

#include <algorithm>

#include "specs/loader/load_api.h"

namespace specgate::inline gate {
namespace {

constexpr size_t kept_versions = 4;

std::string id_of(const RevisionTree& tree, const std::string& path) {
    const RevisionTree::Entry* entry = tree.find(tree.follow_links(path));
    return entry != nullptr ? entry->id : "";
}

// Remembers what was asked of a tree, since a broken spec does not tell which files it has.
class WatchedTree : public FileTree {
public:
    WatchedTree(const RevisionTree& tree, std::map<std::string, std::string>& ids)
        : tree_(tree), ids_(ids) {}

    std::optional<std::string> read(const std::string& path) const override {
        ids_[path] = id_of(tree_, path);
        return tree_.read(path);
    }

private:
    const RevisionTree& tree_;
    std::map<std::string, std::string>& ids_;
};

bool holds_spec(const RevisionTree& tree, const std::string& path) {
    try {
        return is_spec_text(tree.read(path).value_or(""));
    } catch (const Error&) {
        return false;  // A partial clone may lack large data files.
    }
}

}  // namespace

std::vector<std::string> SpecHistory::find_paths(const RevisionTree& tree) {
    std::vector<std::string> paths;
    for (const RevisionTree::Entry& entry : tree.entries()) {
        if (entry.is_link || !is_json_or_yaml(entry.path)) {
            continue;
        }
        if (!is_spec_.contains(entry.id)) {
            is_spec_[entry.id] = holds_spec(tree, entry.path);
        }
        if (is_spec_[entry.id]) {
            paths.push_back(entry.path);
        }
    }
    return paths;
}

const SpecHistory::Version& SpecHistory::version_in(const RevisionTree& tree,
                                                    const std::string& path) {
    const auto is_unchanged = [&](const auto& file) {
        return id_of(tree, file.first) == file.second;
    };
    std::vector<Version>& versions = versions_[path];
    for (const Version& version : versions) {
        if (std::ranges::all_of(version.file_ids, is_unchanged)) {
            return version;
        }
    }
    Version version;
    try {
        version.api =
            std::make_shared<const Api>(load_api(WatchedTree(tree, version.file_ids), path));
    } catch (const Error& error) {
        version.error = error.what();
    }
    if (versions.size() == kept_versions) {
        versions.erase(versions.begin());
    }
    return versions.emplace_back(std::move(version));
}

FoundSpecs SpecHistory::specs_of(const RevisionTree& tree, const Config& config) {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> paths(config.apis.size());
    std::ranges::transform(config.apis, paths.begin(), &ApiConfig::spec);

    FoundSpecs found;
    for (const std::string& path : paths.empty() ? find_paths(tree) : paths) {
        const Version& version = version_in(tree, path);
        if (version.api) {
            found.specs[path] = version.api;
        } else {
            found.errors[path] = version.error;
        }
    }
    return found;
}

}  // namespace specgate::inline gate
