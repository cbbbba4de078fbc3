#include "gate/replay/test_edits.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "assertions/model/lists.h"
#include "loosening/shortcuts/passages.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"
#include "support/text_file.h"
#include "support/unicode.h"

namespace specgate::inline gate {
namespace {

struct CodeLine {
    Position position;
    std::string text;
};

using CodeLines = std::vector<CodeLine>;

// The lines of one version of a file that can change what a test does.
class FileVersion {
public:
    FileVersion(const FileTree& tree, std::string path)
        : path_(std::move(path)), text_(repair_utf8(text_in(tree, path_))) {}
    FileVersion(const FileVersion&) = delete;
    FileVersion& operator=(const FileVersion&) = delete;

    CodeLines lines_of(const Test& test) const {
        const Passage passage = passage_at(lines_, test.line.number);
        return lines_where([&](int line) { return passage.holds(line); });
    }

    CodeLines lines_outside(const std::vector<const Test*>& tests) const {
        std::vector<bool> is_in_a_test(lines_.size() + 1);
        for (const Test* test : tests) {
            if (test->line.file == path_) {
                const Passage passage = passage_at(lines_, test->line.number);
                std::fill_n(is_in_a_test.begin() + passage.first, passage.last - passage.first + 1,
                            true);
            }
        }
        return lines_where([&](int line) { return !is_in_a_test[line]; });
    }

private:
    CodeLines lines_where(const auto& is_wanted) const {
        static const Pattern import(R"(^\s*(import|from|use|using|require|package)\s)");
        CodeLines wanted;
        for (int line = 1; line <= std::ssize(lines_); ++line) {
            const std::string_view text = lines_[line - 1];
            if (is_wanted(line) && !is_without_code(text) && !import.matches(text)) {
                wanted.push_back({{path_, line}, std::string(trim(text))});
            }
        }
        return wanted;
    }

    std::string path_;
    std::string text_;
    TextLines lines_ = lines_in(text_);
};

// Those of `lines` that `others` lacks, or has fewer of.
CodeLines surplus_of(const CodeLines& lines, const CodeLines& others) {
    std::map<std::string_view, int> counts;
    for (const CodeLine& line : others) {
        ++counts[line.text];
    }
    return filtered(lines, [&](const CodeLine& line) { return --counts[line.text] < 0; });
}

TestEdit edit_between(const CodeLines& before, const CodeLines& after) {
    const CodeLines removed = surplus_of(before, after);
    const CodeLines added = surplus_of(after, before);
    if (removed.empty() && added.empty()) {
        return {};
    }
    return {(added.empty() ? removed : added)[0].position, transformed(removed, &CodeLine::text),
            transformed(added, &CodeLine::text)};
}

CodeLines lines_of_test(const Test* test, const FileTree& tree) {
    return test == nullptr ? CodeLines()
                           : FileVersion(tree, std::string(test->line.file)).lines_of(*test);
}

// The changed files that a test in `file` may use: its own first, then its snapshot, then the
// nearest. A file with tests of its own is shared only within its folder.
std::vector<std::string> files_near(const std::string& file, const OldTests& old,
                                    const ReplayFiles& files) {
    std::vector<std::string> paths = filtered(files.of_tests, [&](const std::string& path) {
        return folder_of(path) == folder_of(file) || !old.has_tests_in(path);
    });
    std::ranges::stable_sort(paths, std::greater(), [&](const std::string& path) {
        return std::tuple(path == file, contains(path, file_name_of(file)),
                          closeness_of(folder_of(path), folder_of(file)));
    });
    return paths;
}

}  // namespace

TestEdit find_test_edit(const Test* test, const std::string& file, const OldTests& old,
                        const ReplayFiles& files, const Change& change) {
    TestEdit edit;
    if (test != nullptr) {
        edit = edit_between(lines_of_test(test, change.base_files),
                            lines_of_test(old.successor_of(*test), change.head_files));
    }
    const std::vector<std::string> paths =
        edit.is_empty() ? files_near(file, old, files) : std::vector<std::string>();
    for (auto path = paths.begin(); path != paths.end() && edit.is_empty(); ++path) {
        edit = edit_between(FileVersion(change.base_files, *path).lines_outside(old.at_base()),
                            FileVersion(change.head_files, *path).lines_outside(old.at_head()));
    }
    return edit;
}

}  // namespace specgate::inline gate
