#include "loosening/production/reverts.h"

#include <algorithm>

#include <fmt/format.h>

#include "assertions/model/lists.h"

namespace specgate::inline loosening {
namespace {

constexpr size_t short_id_length = 8;

size_t count_shared(const FileVersion& version, const FileVersion& other) {
    const NameIds others = own_digests_of(other);
    return std::ranges::count_if(version.own_lines, [&](size_t index) {
        return others.contains(version.lines[index].digest);
    });
}

size_t size_of(const FileEdit& edit) {
    return edit.before.own_lines.size() + edit.after.own_lines.size();
}

size_t size_of(const ProductionDiff& diff) {
    size_t size = 0;
    for (const FileEdit& edit : diff.edits()) {
        size += size_of(edit);
    }
    return size;
}

// Later commits may have edited a few of its lines, so nine in ten are enough. A change that does
// much else besides is a rewrite, after which the commit's tests should still hold.
bool is_undone(const PastCommit& commit, const TreeChange& change, const ProductionDiff& diff) {
    const TreeChange past{*commit.parent, *commit.tree, commit.changed, change.files,
                          change.test_files};
    size_t edited = 0;
    size_t undone = 0;
    for (const std::string& path : production_files_in(past)) {
        const FileEdit* now =
            find_first(diff.edits(), [&](const FileEdit& edit) { return edit.path == path; });
        const FileEdit then(past.base, past.head, path);
        const size_t size = size_of(then);
        if (now == nullptr && size > 0) {
            return false;
        }
        if (now != nullptr) {
            edited += size;
            undone += count_shared(then.after, now->before) + count_shared(then.before, now->after);
        }
    }
    return edited > 0 && 10 * undone >= 9 * edited && 4 * undone >= 3 * size_of(diff);
}

}  // namespace

std::vector<Reverts::RevertedCommit> Reverts::find_reverted(const std::string& path,
                                                            const ProductionDiff& diff) {
    std::vector<RevertedCommit> reverted;
    for (const PastCommit& commit : history_(path)) {
        if (is_undone(commit, change_, diff)) {
            const FileEdit tests(*commit.parent, *commit.tree, path);
            reverted.push_back({commit.id, own_digests_of(tests.after)});
        }
    }
    return reverted;
}

Reason Reverts::find_revert_of(const SourceLine& line, const ProductionDiff& diff) {
    if (!history_ || !diff.changes_code()) {
        return std::nullopt;
    }
    const std::string path(line.file);
    if (!by_file_.contains(path)) {
        by_file_[path] = find_reverted(path, diff);
    }
    const CodeLines wanted = code_lines_of(path, line.text);
    for (const RevertedCommit& commit : by_file_.at(path)) {
        const auto was_added = [&](const CodeLine& one) {
            return commit.added_lines.contains(one.digest);
        };
        if (std::ranges::any_of(wanted, was_added)) {
            return fmt::format("the change reverts {}, which added it",
                               commit.id.substr(0, short_id_length));
        }
    }
    return std::nullopt;
}

}  // namespace specgate::inline loosening
