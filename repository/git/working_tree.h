// The files of the working tree, with those that a sparse checkout leaves out.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "repository/git/git.h"

namespace specgate::inline repository {

// A file that is left out is not deleted: it is read as git's index has it.
class WorkingTree : public FileTree {
public:
    explicit WorkingTree(const Repository& repository);

    std::optional<std::string> read(const std::string& path) const override;

    // Sorted. Empty unless the checkout is sparse.
    const std::vector<std::string>& left_out() const;
    bool leaves_out(const std::string& path) const;

    // As Repository::search_data_files().
    std::vector<std::string> search_data_files(const std::string& pattern) const;

private:
    void find_left_out() const;

    const Repository& repository_;
    DiskTree disk_;

    // Git is asked for these only once a file is missed.
    mutable std::once_flag asked_;
    mutable std::vector<std::string> left_out_;
    mutable std::string staged_id_;
    mutable std::optional<RevisionTree> staged_;
};

}  // namespace specgate::inline repository
