// The RevisionTree of git.h: one listing, and then an object for each file that is read.
#include <algorithm>
#include <mutex>

#include "gate/git.h"
#include "gate/git_objects.h"
#include "support/error.h"
#include "support/text.h"

namespace specgate {
namespace {

// Each record is "MODE TYPE ID\tPATH". Git's order is that of the paths' bytes.
std::vector<RevisionTree::Entry> entries_in(const std::string& listing) {
    constexpr std::string_view link_mode = "120000";
    constexpr size_t id_start = std::string_view("100644 blob ").size();
    std::vector<RevisionTree::Entry> entries;
    for (const std::string& record : split(listing, '\0')) {
        const size_t tab = record.find('\t');
        if (tab != std::string::npos && record.compare(link_mode.size(), 6, " blob ") == 0) {
            entries.push_back({record.substr(tab + 1), record.substr(id_start, tab - id_start),
                               record.starts_with(link_mode)});
        }
    }
    return entries;
}

}  // namespace

struct RevisionTree::Listing {
    std::mutex mutex;
    std::optional<std::vector<Entry>> entries;
};

RevisionTree::RevisionTree(const Repository& repository, std::string commit)
    : repository_(repository), commit_(std::move(commit)), listing_(std::make_shared<Listing>()) {}

const std::vector<RevisionTree::Entry>& RevisionTree::entries() const {
    const std::scoped_lock lock(listing_->mutex);
    if (!listing_->entries) {
        listing_->entries = entries_in(repository_.run({"ls-tree", "-rz", "--full-tree", commit_}));
    }
    return *listing_->entries;
}

const RevisionTree::Entry* RevisionTree::find(const std::string& path) const {
    const std::vector<Entry>& all = entries();
    const auto found = std::ranges::lower_bound(all, path, {}, &Entry::path);
    return found != all.end() && found->path == path ? &*found : nullptr;
}

bool RevisionTree::leads_through_link(const std::string& path) const {
    for (size_t end = path.find('/'); end != std::string::npos; end = path.find('/', end + 1)) {
        if (const Entry* entry = find(path.substr(0, end))) {
            return entry->is_link;
        }
    }
    return false;
}

std::optional<std::string> RevisionTree::read(const std::string& path) const {
    const std::string normal = std::filesystem::path(path).lexically_normal();
    const Entry* entry = find(normal);
    if (entry != nullptr && !entry->is_link) {
        std::optional<std::string> bytes = repository_.objects().read(entry->id, "blob");
        if (!bytes) {
            throw Error({normal}, "the clone lacks this file's contents in " + commit_);
        }
        return bytes;
    }
    if ((entry == nullptr && !leads_through_link(normal)) || contains(normal, "\n")) {
        return std::nullopt;
    }
    return repository_.objects().read(commit_ + ":" + normal, "blob");
}

}  // namespace specgate
