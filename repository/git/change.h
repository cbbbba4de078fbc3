// The change under review: its base, its head, and what differs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "repository/git/git.h"
#include "repository/git/working_tree.h"

namespace specgate::inline repository {

// Ids of commits or trees.
struct Revisions {
    std::string target;  // Whose config gives the rules.
    std::string base;
    std::string head;
};

struct Change {
    // The working tree against its merge base with `target`, which it is to be merged into.
    Change(const Repository& where, const std::string& target);

    // One that git's objects hold, and that can therefore be read but not run.
    Change(const Repository& where, const Revisions& revisions);

    const Repository& repository;
    std::string target_commit;
    std::string base_commit;
    std::string head_revision;         // Empty for the working tree.
    std::vector<std::string> changed;  // Sorted.
    std::vector<std::string> files;    // All that head has.
    RevisionTree base_files;
    RevisionTree target_files;
    std::optional<RevisionTree> stored_head;
    std::optional<WorkingTree> working_tree;
    const FileTree& head_files;  // One of the two above.

    Change(const Change&) = delete;
    Change& operator=(const Change&) = delete;

private:
    Change(const Repository& where, const std::string& target, const Process& lister);
};

struct SearchHits {
    std::vector<std::string> base;
    std::vector<std::string> head;
};

// The YAML and JSON files in which a line matches an extended regular expression.
SearchHits search_data_files(const Change& change, const std::string& pattern);
bool is_json_or_yaml(std::string_view path);

// The paths whose contents differ, sorted.
std::vector<std::string> changed_between(const RevisionTree& base, const RevisionTree& head);

}  // namespace specgate::inline repository
