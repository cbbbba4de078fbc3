#include "repository/checkout/head_leaks.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "specs/schemas/pattern.h"
#include "support/unicode.h"

namespace specgate::inline repository {
namespace {

namespace fs = std::filesystem;

// Watches are a resource of the whole user, and a leak shows in the first files as in the last.
constexpr size_t max_telltales = 4000;

bool continues_path(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter >= 0x80 || letter == '/' || letter == '.' ||
           letter == '_' || letter == '-';
}

// In a container the root may be /api, which a service's log of requests also has as a route.
bool is_route_at(const std::string& text, size_t start) {
    constexpr size_t longest_lead = 24;
    static const Pattern method(R"(\b(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)[ "']+$)");
    const size_t length = std::min(start, longest_lead);
    return method.matches(repair_utf8(text.substr(start - length, length)));
}

bool is_tracked_at_base(const std::string& path, const Change& change) {
    const fs::path inner = (fs::path(path) / "")
                               .lexically_normal()
                               .parent_path()
                               .lexically_relative(change.repository.root());
    const std::vector<RevisionTree::Entry>& entries = change.base_files.entries();
    const std::string folder = inner.string() + "/";
    const auto next = std::ranges::lower_bound(entries, folder, {}, &RevisionTree::Entry::path);
    return inner == "." || change.base_files.find(inner) != nullptr ||
           (next != entries.end() && next->path.starts_with(folder));
}

// Python opens the compiled module, and only looks at the source's date.
void add_compiled_modules(const fs::path& source, std::set<fs::path>& files) {
    std::error_code missing;
    const std::string prefix = source.stem().string() + ".";
    for (const auto& entry :
         fs::directory_iterator(source.parent_path() / "__pycache__", missing)) {
        if (entry.path().filename().string().starts_with(prefix)) {
            files.insert(entry.path());
        }
    }
}

}  // namespace

std::string find_head_path(const std::string& text, const Change& change) {
    const std::string root = change.repository.root();
    for (size_t at = 0; (at = text.find(root, at)) != std::string::npos; ++at) {
        // A short root, such as /app, is also the end of other paths.
        if (at > 0 && text[at - 1] != '/' && continues_path(text[at - 1])) {
            continue;
        }
        const std::string_view tail = std::string_view(text).substr(at + root.size());
        std::string path =
            root + std::string(tail.begin(), std::ranges::find_if_not(tail, continues_path));
        if (is_tracked_at_base(path, change) && !is_route_at(text, at)) {
            return path;
        }
    }
    return "";
}

std::vector<fs::path> telltale_files(const Change& change, const IgnoredFiles& ignored) {
    const fs::path& root = change.repository.root();
    std::set<fs::path> files;
    for (const std::string& packages : ignored.upgraded) {
        files.insert(root / packages / "pyvenv.cfg");
    }
    for (const fs::path path : change.changed) {
        if (files.size() >= max_telltales) {
            break;
        }
        files.insert(root / path);
        if (path.extension() == ".py") {
            add_compiled_modules(root / path, files);
        }
        // A linked package is loaded from what its source was built into, by way of its manifest.
        for (fs::path folder = path.parent_path(); !folder.empty(); folder = folder.parent_path()) {
            files.insert(root / folder / "package.json");
        }
    }
    return {files.begin(), files.end()};
}

}  // namespace specgate::inline repository
