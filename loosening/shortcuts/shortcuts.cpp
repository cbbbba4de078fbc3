#include "loosening/shortcuts/shortcuts.h"

#include <algorithm>

#include "assertions/language_table.h"
#include "loosening/shortcuts/detectors.h"
#include "loosening/shortcuts/test_side.h"
#include "support/glob.h"

namespace specgate::inline loosening {
namespace {

LanguageChange change_in(const Language& language, const TreeChange& change,
                         const SuiteChange& suites) {
    LanguageChange code{change, language, suites, {}, {}};
    for (const std::string& path : change.changed) {
        if (is_written_in(language, path) && !matches_any_glob(change.test_files.exclude, path)) {
            (is_on_test_side(path, change.test_files) ? code.test_code : code.production)
                .push_back(path);
        }
    }
    return code;
}

void add_shortcut(Loosening shortcut, LooseningReport& report) {
    const bool is_known = std::ranges::any_of(report.loosenings, [&](const Loosening& known) {
        return known.position == shortcut.position && !known.cover.covered;
    });
    if (!is_known) {
        std::erase_if(report.changed_expectations, [&](const ChangedExpectation& edit) {
            return edit.position == shortcut.position;
        });
        report.loosenings.push_back(std::move(shortcut));
    }
}

}  // namespace

void add_shortcuts(const TreeChange& change, const std::vector<SuiteChange>& by_language,
                   LooseningReport& report) {
    for (size_t index = 0; index < by_language.size(); ++index) {
        if (!languages()[index].is_interpreted()) {
            continue;
        }
        const LanguageChange code = change_in(languages()[index], change, by_language[index]);
        for (const auto find : {find_mocked_subjects, find_redefined_matchers,
                                find_computed_expectations, find_test_detection}) {
            for (Loosening& shortcut : find(code)) {
                add_shortcut(std::move(shortcut), report);
            }
        }
    }
}

}  // namespace specgate::inline loosening
