#include "repository/checkout/ignored_files.h"

#include <algorithm>

#include "support/glob.h"

namespace specgate::inline repository {
namespace {

namespace fs = std::filesystem;

using Globs = std::vector<std::string>;

// The files that say which packages are installed. A lock file speaks for its manifests.
struct PackageLists {
    Globs locks;
    Globs manifests;
};

// Null for a path that holds no installed packages.
const PackageLists* lists_of(const fs::path& path) {
    static const PackageLists node{
        {"package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock*"},
        {"package.json"}};
    static const PackageLists python{{"uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock",
                                      "*requirements*.txt", "**/requirements/*.txt"},
                                     {"pyproject.toml", "setup.py", "setup.cfg"}};
    std::error_code unreadable;
    if (path.filename() == ".venv" || fs::exists(path / "pyvenv.cfg", unreadable)) {
        return &python;
    }
    return path.filename() == "node_modules" ? &node : nullptr;
}

bool has_match(const Globs& globs, const std::vector<std::string>& paths) {
    return std::ranges::any_of(
        paths, [&](const std::string& path) { return matches_any_glob(globs, path); });
}

bool is_upgraded(const std::string& path, const Change& change) {
    const PackageLists* lists = lists_of(change.repository.root() / path);
    return lists != nullptr && (has_match(lists->locks, change.changed) ||
                                (has_match(lists->manifests, change.changed) &&
                                 !has_match(lists->locks, change.files)));
}

// Git lists an ignored folder as one entry, and `copy` may name a single file in it.
void add_listed_within(const std::string& folder, const fs::path& root, const Globs& copy,
                       std::vector<std::string>& listed) {
    for (const std::string& pattern : copy) {
        const std::string path =
            (root / pattern / "").lexically_normal().parent_path().lexically_relative(root);
        if (std::error_code unreadable;
            path.starts_with(folder + "/") && fs::exists(root / path, unreadable)) {
            listed.push_back(path);
        }
    }
}

}  // namespace

IgnoredFiles sort_ignored_files(const Change& change, const Globs& copy) {
    const fs::path& root = change.repository.root();
    IgnoredFiles files;
    for (const std::string& path : change.repository.ignored_entries()) {
        const bool is_listed = matches_any_glob(copy, path);
        if (is_upgraded(path, change)) {
            files.upgraded.push_back(path);
        } else if (is_listed) {
            files.listed.push_back(path);
        } else if (!is_cache(path)) {
            files.others.push_back(path);
            add_listed_within(path, root, copy, files.listed);
        }
    }
    return files;
}

bool is_cache(const fs::path& path) {
    static const Globs names{".git",      ".specgate", "__pycache__", "*.pyc",     ".*cache",
                             ".coverage", ".idea",     ".vscode",     ".DS_Store", "*.swp"};
    return matches_any_glob(names, path.filename().string());
}

bool is_safe_to_copy(const fs::path& root, const std::string& path) {
    static const Globs settings{
        ".env*",   "*.env",     ".npmrc",           "*.pem",     "*.key",        "*.crt",
        "*.local", "*.local.*", "local_settings.*", "secrets.*", "credentials.*"};
    return lists_of(root / path) != nullptr ||
           matches_any_glob(settings, fs::path(path).filename().string());
}

}  // namespace specgate::inline repository
