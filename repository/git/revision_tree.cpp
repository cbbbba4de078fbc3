// The RevisionTree of git.h: one listing, and then an object for each file that is read.
#include <algorithm>
#include <mutex>

#include "repository/git/git.h"
#include "repository/git/git_objects.h"
#include "support/error.h"
#include "support/text.h"

namespace specgate::inline repository {

namespace fs = std::filesystem;

constexpr std::string_view lfs_pointer = "version https://git-lfs.github.com/spec/";

struct RevisionTree::Listing {
    std::mutex mutex;
    bool is_made = false;
    std::vector<Entry> files;
    std::vector<Entry> unread_submodules;

    // Each record is "MODE TYPE ID\tPATH".
    void add(const Repository& holder, const std::string& revision, const std::string& prefix) {
        const std::string output = holder.run({"ls-tree", "-rz", "--full-tree", revision});
        const std::vector<std::string_view> records = records_in(output);
        files.reserve(files.size() + records.size());
        for (const std::string_view record : records) {
            const size_t tab = record.find('\t');
            const size_t id_start = record.rfind(' ', tab) + 1;
            Entry entry{std::string(prefix).append(record.substr(tab + 1)),
                        std::string(record.substr(id_start, tab - id_start)),
                        record.starts_with("120000"), &holder};
            if (record.starts_with("160000")) {
                add_submodule(entry.path.substr(prefix.size()), entry);
            } else {
                files.push_back(std::move(entry));
            }
        }
    }

    void add_submodule(const std::string& path_in_holder, const Entry& entry) {
        const Repository::Submodules& clones = entry.holder->submodules();
        const auto clone = clones.find(path_in_holder);
        if (clone != clones.end() && clone->second->find_commit(entry.id)) {
            add(*clone->second, entry.id, entry.path + "/");
        } else {
            unread_submodules.push_back(entry);
        }
    }
};

RevisionTree::RevisionTree(const Repository& repository, std::string commit)
    : repository_(repository), commit_(std::move(commit)), listing_(std::make_shared<Listing>()) {}

const RevisionTree::Listing& RevisionTree::listing() const {
    const std::scoped_lock lock(listing_->mutex);
    if (!listing_->is_made) {
        listing_->files.clear();  // An earlier attempt may have failed halfway.
        listing_->unread_submodules.clear();
        listing_->add(repository_, commit_, "");
        // Git's order is that of the paths' bytes, but it takes a submodule for a file.
        if (!std::ranges::is_sorted(listing_->files, {}, &Entry::path)) {
            std::ranges::sort(listing_->files, {}, &Entry::path);
        }
        listing_->is_made = true;
    }
    return *listing_;
}

const std::vector<RevisionTree::Entry>& RevisionTree::entries() const {
    return listing().files;
}

const std::vector<RevisionTree::Entry>& RevisionTree::unread_submodules() const {
    return listing().unread_submodules;
}

const RevisionTree::Entry* RevisionTree::find(const std::string& path) const {
    const std::vector<Entry>& all = entries();
    const auto found = std::ranges::lower_bound(all, path, {}, &Entry::path);
    return found != all.end() && found->path == path ? &*found : nullptr;
}

const RevisionTree::Entry* RevisionTree::first_link_in(const std::string& path) const {
    for (size_t end = path.find('/');; end = path.find('/', end + 1)) {
        if (const Entry* entry = find(path.substr(0, end))) {
            return entry->is_link ? entry : nullptr;
        }
        if (end == std::string::npos) {
            return nullptr;
        }
    }
}

std::string RevisionTree::follow_links(const std::string& path) const {
    constexpr int max_links = 40;  // As Linux has it.
    std::string followed = fs::path(path).lexically_normal();
    for (int links = 0; links < max_links; ++links) {
        const Entry* link = first_link_in(followed);
        if (link == nullptr) {
            return followed;
        }
        const std::string rest = followed.substr(link->path.size());
        const fs::path folder = fs::path(link->path).parent_path();
        followed = (folder / (contents_of(*link) + rest)).lexically_normal();
    }
    return "";
}

std::string RevisionTree::contents_of(const Entry& entry) const {
    std::optional<std::string> bytes = entry.holder->objects().read(entry.id, "blob");
    if (!bytes) {
        throw Error({entry.path}, "the clone lacks this file's contents in " + commit_);
    }
    return std::move(*bytes);
}

std::optional<std::string> RevisionTree::read(const std::string& path) const {
    const Entry* entry = find(follow_links(path));
    if (entry == nullptr) {
        return std::nullopt;
    }
    std::string bytes = contents_of(*entry);
    if (bytes.starts_with(lfs_pointer)) {
        const std::string own_path =
            (repository_.root() / entry->path).lexically_relative(entry->holder->root());
        const Process git(
            entry->holder->command({"cat-file", "--filters", "--path=" + own_path, entry->id}));
        if (git.wait() == 0) {
            return git.output();
        }
    }
    return bytes;
}

}  // namespace specgate::inline repository
