#include "repository/git/change.h"

#include <algorithm>

#include "repository/git/git_objects.h"
#include "support/parallel.h"

namespace specgate::inline repository {
namespace {

// A file that is a link changes with the file that it leads to.
void add_links_to_changed(const RevisionTree& base, std::vector<std::string>& changed) {
    std::vector<std::string> links;
    for (const RevisionTree::Entry& entry : base.entries()) {
        if (entry.is_link && !std::ranges::binary_search(changed, entry.path) &&
            std::ranges::binary_search(changed, base.follow_links(entry.path))) {
            links.push_back(entry.path);
        }
    }
    changed.insert(changed.end(), links.begin(), links.end());
    std::ranges::sort(changed);
}

// Where only one side's commit of a submodule can be read, its files would seem added or deleted.
void put_in_place_of_their_files(const RevisionTree& tree, const RevisionTree& other,
                                 std::vector<std::string>& paths) {
    for (const RevisionTree::Entry& submodule : tree.unread_submodules()) {
        const std::string prefix = submodule.path + "/";
        std::erase_if(paths, [&](const std::string& path) {
            return path == submodule.path || path.starts_with(prefix);
        });
        const auto is_same = [&](const RevisionTree::Entry& entry) {
            return entry.path == submodule.path && entry.id == submodule.id;
        };
        if (std::ranges::none_of(other.unread_submodules(), is_same)) {
            paths.insert(std::ranges::lower_bound(paths, submodule.path), submodule.path);
        }
    }
}

// Asking git would have it look at every file once more.
std::vector<std::string> files_after(const Change& change) {
    std::vector<std::string> files;
    files.reserve(change.base_files.entries().size() + change.changed.size());
    for (const RevisionTree::Entry& entry : change.base_files.entries()) {
        if (!std::ranges::binary_search(change.changed, entry.path)) {
            files.push_back(entry.path);
        }
    }
    const auto unchanged = std::ssize(files);
    std::ranges::copy_if(change.changed, std::back_inserter(files), [&](const std::string& path) {
        std::error_code missing;
        const auto status =
            std::filesystem::symlink_status(change.repository.root() / path, missing);
        return is_regular_file(status) || is_symlink(status) ||
               change.working_tree->leaves_out(path);
    });
    std::inplace_merge(files.begin(), files.begin() + unchanged, files.end());
    return files;
}

// Empty if there are so many that git is quicker to find them itself.
std::vector<std::string> pathspecs_of_data_files(const RevisionTree& tree) {
    constexpr size_t most_paths = 32;
    std::vector<std::string> pathspecs;
    for (const RevisionTree::Entry& entry : tree.entries()) {
        if (is_json_or_yaml(entry.path)) {
            pathspecs.push_back(":(literal)" + entry.path);
        }
    }
    return pathspecs.size() > most_paths ? std::vector<std::string>() : pathspecs;
}

}  // namespace

Change::Change(const Repository& where, const std::string& target)
    : Change(where, target, where.start_listing()) {}

Change::Change(const Repository& where, const std::string& target, const Process& lister)
    : repository(where),
      target_commit(repository.resolve(target)),
      base_commit(repository.merge_base(target_commit)),
      base_files(repository, base_commit),
      target_files(repository, target_commit),
      working_tree(std::in_place, repository),
      head_files(*working_tree) {
    const auto open_base = [&] {
        base_files.entries();
        repository.objects().read(base_commit, "commit");  // The first read starts git.
    };
    side_by_side([&] { changed = repository.changed_since(base_commit, lister); }, open_base);
    files = repository.submodules().empty() ? files_after(*this) : repository.files();
    add_links_to_changed(base_files, changed);
}

Change::Change(const Repository& where, const Revisions& revisions)
    : repository(where),
      target_commit(revisions.target),
      base_commit(revisions.base),
      head_revision(revisions.head),
      base_files(repository, base_commit),
      target_files(repository, target_commit),
      stored_head(std::in_place, repository, head_revision),
      head_files(*stored_head) {
    changed = changed_between(base_files, *stored_head);
    add_links_to_changed(base_files, changed);
    for (const RevisionTree::Entry& entry : stored_head->entries()) {
        files.push_back(entry.path);
    }
}

SearchHits search_data_files(const Change& change, const std::string& pattern) {
    const Repository& repository = change.repository;
    SearchHits hits;
    const auto search_base = [&] {
        hits.base = repository.search_data_files(pattern, change.base_commit,
                                                 pathspecs_of_data_files(change.base_files));
    };
    if (repository.submodules().empty() && std::ranges::none_of(change.changed, is_json_or_yaml)) {
        search_base();
        hits.head = hits.base;
    } else {
        side_by_side(search_base, [&] {
            hits.head = change.working_tree
                            ? change.working_tree->search_data_files(pattern)
                            : repository.search_data_files(pattern, change.head_revision);
        });
    }
    return hits;
}

bool is_json_or_yaml(std::string_view path) {
    return path.ends_with(".json") || path.ends_with(".yaml") || path.ends_with(".yml");
}

std::vector<std::string> changed_between(const RevisionTree& base, const RevisionTree& head) {
    using Entry = RevisionTree::Entry;
    const auto precedes = [](const Entry& first, const Entry& second) {
        const int order = first.path.compare(second.path);
        return order != 0 ? order < 0 : first.id < second.id;
    };
    std::vector<Entry> unshared;
    std::ranges::set_symmetric_difference(base.entries(), head.entries(),
                                          std::back_inserter(unshared), precedes);
    std::vector<std::string> paths;
    for (const Entry& entry : unshared) {
        if (paths.empty() || paths.back() != entry.path) {
            paths.push_back(entry.path);
        }
    }
    put_in_place_of_their_files(base, head, paths);
    put_in_place_of_their_files(head, base, paths);
    return paths;
}

}  // namespace specgate::inline repository
