// Fills the gaps of a sparse checkout from git's index.
#include "repository/git/working_tree.h"

#include <algorithm>
#include <iterator>

#include "repository/git/git_index.h"

namespace specgate::inline repository {

WorkingTree::WorkingTree(const Repository& repository)
    : repository_(repository), disk_(repository.root(), repository.root()) {}

std::optional<std::string> WorkingTree::read(const std::string& path) const {
    std::optional<std::string> bytes = disk_.read(path);
    if (bytes || left_out().empty() || !staged_) {
        return bytes;
    }
    const std::string file =
        staged_->follow_links(std::filesystem::path(path).lexically_normal().string());
    return leaves_out(file) ? staged_->read(file) : disk_.read(file);
}

const std::vector<std::string>& WorkingTree::left_out() const {
    std::call_once(asked_, [this] { find_left_out(); });
    return left_out_;
}

bool WorkingTree::leaves_out(const std::string& path) const {
    return std::ranges::binary_search(left_out(), path);
}

std::vector<std::string> WorkingTree::search_data_files(const std::string& pattern) const {
    std::vector<std::string> on_disk = repository_.search_data_files(pattern, "");
    if (left_out().empty()) {
        return on_disk;
    }
    std::vector<std::string> staged = repository_.search_data_files(pattern, staged_id_);
    std::erase_if(staged, [this](const std::string& path) { return !leaves_out(path); });
    std::vector<std::string> both;
    std::ranges::set_union(on_disk, staged, std::back_inserter(both));
    return both;
}

void WorkingTree::find_left_out() const {
    if (!is_sparse(repository_)) {
        return;
    }
    left_out_ = read_index_marks(repository_, repository_.run({"ls-files", "-z", "-v"})).absent;
    if (!left_out_.empty()) {
        staged_id_ = repository_.staged_tree();
        staged_.emplace(repository_, staged_id_);
    }
}

}  // namespace specgate::inline repository
