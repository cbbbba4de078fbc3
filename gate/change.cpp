#include "gate/change.h"

#include <algorithm>

namespace specgate {

Change::Change(const Repository& where, const std::string& target)
    : repository(where),
      target_commit(repository.resolve(target)),
      base_commit(repository.merge_base(target_commit)),
      changed(repository.changed_since(base_commit)),
      files(repository.files()),
      base_files(repository, base_commit),
      target_files(repository, target_commit),
      working_tree(std::in_place, repository.root(), repository.root()),
      head_files(*working_tree) {}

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
    for (const RevisionTree::Entry& entry : stored_head->entries()) {
        files.push_back(entry.path);
    }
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
    return paths;
}

}  // namespace specgate
