#include "gate/runs/edited_tests.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "gate/runs/test_identity.h"
#include "runner/records/namesakes.h"
#include "runner/reports/test_report.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline gate {
namespace {

using Lines = std::vector<std::string_view>;

// What the source may call the test, the most exact first: its title, then its function.
std::vector<std::string> source_names(std::string_view id) {
    const size_t separator = id.substr(0, id.find('[')).rfind(" :: ");
    const std::string_view title =
        separator == std::string_view::npos ? id : id.substr(separator + 4);
    const std::string_view function = trim(title.substr(0, title.find_first_of("[(/")));
    std::vector<std::string> names{std::string(title), std::string(function)};
    if (!contains(function, " ")) {
        names.emplace_back(function.substr(function.find_last_of(".:") + 1));
    }
    // Jest puts the titles of the suites before the test's own.
    for (size_t space = 0; (space = title.find(' ', space)) != std::string_view::npos; ++space) {
        for (const char quote : {'"', '\'', '`'}) {
            names.push_back(fmt::format("{0}{1}{0}", quote, title.substr(space + 1)));
        }
    }
    return names;
}

bool is_inside(std::string_view line, size_t indent) {
    const std::string_view text = trim(line);
    return text.empty() || indent_of(line) > indent ||
           (indent_of(line) == indent && text.find_first_of("{)") == 0);
}

// Each line that holds the name, with its decorators and all that is indented below it.
std::string passages_of(std::string_view source, const std::string& name) {
    const Lines lines = lines_in(source);
    std::string passages;
    for (size_t index = 0; index < lines.size(); ++index) {
        if (find_whole_word(lines[index], name) == std::string_view::npos) {
            continue;
        }
        size_t line = index;
        while (line > 0 && trim(lines[line - 1]).find_first_of("@[") == 0) {
            --line;
        }
        for (; line <= index ||
               (line < lines.size() && is_inside(lines[line], indent_of(lines[index])));
             ++line) {
            passages += trim(lines[line]);
        }
    }
    return passages;
}

bool may_hold_tests(const std::string& file) {
    return contains(lowercase(file), "test") || contains(lowercase(file), "spec");
}

class EditedTests {
public:
    explicit EditedTests(const Change& change) : change_(change) {
        for (const std::string& file : change.changed) {
            if (is_source_file(file) && may_hold_tests(file)) {
                changed_test_files_.push_back(file);
            }
        }
    }

    // A name that is made at run time is in no file, and then its whole file counts.
    bool is_edited(const Result& result) {
        const std::vector<std::string> homes = homes_of(result);
        for (const std::string& name : source_names(shared_name(result))) {
            std::vector<std::string> files = holding(name, homes);
            files = files.empty() ? holding(name, changed_test_files_) : files;
            if (!files.empty()) {
                return std::ranges::any_of(
                    files, [&](const std::string& file) { return differs(file, name); });
            }
        }
        return std::ranges::any_of(homes, [&](const std::string& file) {
            return may_hold_tests(file) && is_changed(file);
        });
    }

private:
    bool is_changed(const std::string& file) const {
        return std::ranges::binary_search(change_.changed, file);
    }

    // The files that its report names.
    std::vector<std::string> homes_of(const Result& result) const {
        const std::string reported =
            result.violations.empty() ? "" : result.violations[0].position.file;
        std::vector<std::string> homes;
        std::ranges::copy_if(change_.files, std::back_inserter(homes),
                             [&](const std::string& file) {
                                 return is_source_file(file) &&
                                        (names_file(result.id, file) || names_file(reported, file));
                             });
        return homes;
    }

    std::vector<std::string> holding(const std::string& name, std::vector<std::string> files) {
        std::erase_if(files, [&](const std::string& file) {
            return find_whole_word(text_of(change_.head_files, file), name) ==
                   std::string_view::npos;
        });
        return files;
    }

    bool differs(const std::string& file, const std::string& name) {
        return is_changed(file) && passages_of(text_of(change_.base_files, file), name) !=
                                       passages_of(text_of(change_.head_files, file), name);
    }

    const std::string& text_of(const FileTree& tree, const std::string& file) {
        const auto [entry, is_new] = texts_.try_emplace({&tree, file});
        try {
            if (is_new) {
                entry->second = text_in(tree, file);
            }
        } catch (const Error&) {
            // It stays empty, as for a link that leads out of the repository.
        }
        return entry->second;
    }

    const Change& change_;
    std::vector<std::string> changed_test_files_;
    std::map<std::pair<const FileTree*, std::string>, std::string> texts_;
};

}  // namespace

void mark_edited_tests(const Change& change, RunRecord& head) {
    EditedTests tests(change);
    for (Result& result : head.results) {
        result.is_edited =
            has_failed(result) && (!result.former_id.empty() || tests.is_edited(result));
    }
}

}  // namespace specgate::inline gate
