#include "assertions/interpreter/layout.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "support/glob.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline assertions::reading {
namespace {

bool lies_among_tests(std::string_view path, const Language& language) {
    constexpr std::string_view test_words =
        "test tests testing e2e cypress testutil testutils testhelper testhelpers testlib";
    // Most paths have no such word, which a search shows sooner than a split would.
    const std::string letters = lowercase(path);
    const auto holds_any = [&](std::string_view words) {
        while (!words.empty()) {
            if (contains(letters, take_part(words, ' '))) {
                return true;
            }
        }
        return false;
    };
    if (!holds_any("test e2e cypress") && !holds_any(language.test_path_words)) {
        return false;
    }
    return std::ranges::any_of(split_words(path), [&](const std::string& word) {
        return is_listed(word, test_words) || is_listed(word, language.test_path_words);
    });
}

bool is_foreign(std::string_view path) {
    while (!path.empty()) {
        if (is_listed(take_part(path, '/'), "node_modules vendor third_party testdata")) {
            return true;
        }
    }
    return false;
}

// A file such as src/budgets.ts belongs to the tests if nothing else uses it.
bool holds_limits_of_tests(const std::string& path, const TreeChange& change,
                           const Language& language) {
    const std::string_view stem = stem_of(path);
    if (!has_word(stem, "limits thresholds budget budgets tolerances sla slo")) {
        return false;
    }
    return language.visibility != Visibility::package &&
           language.visibility != Visibility::modules &&
           std::ranges::none_of(change.files, [&](const std::string& other) {
               return other != path && is_written_in(language, other) &&
                      !lies_among_tests(other, language) &&
                      contains(lowercase(text_in(change.head, other)), lowercase(stem));
           });
}

// `assert_fast` or `expectOrder`, but neither the statement nor the error that it raises.
bool is_name_of_helper(std::string_view name) {
    const std::vector<std::string> words = split_words(name);
    return words.size() > 1 && is_listed(words[0], "assert expect verify");
}

// A library's testclient.py, testing.ts or testing/ package is a product for the tests of its
// users. It lies outside the folders of tests, had tests of its own at base, and had no helper that
// checks.
class ProductsForTesters {
public:
    ProductsForTesters(const TreeChange& change, const Language& language)
        : change_(change), language_(language) {}

    bool has(const std::string& path) {
        const std::string_view product = product_around(path);
        if (product.empty() || matches_any_glob(change_.test_files.include, path)) {
            return false;
        }
        const auto [entry, is_new] = tested_.try_emplace(product);
        if (is_new) {
            entry->second = had_tests(product);
        }
        if (!entry->second) {
            return false;
        }
        const std::string text = text_in(change_.base, path);
        return std::ranges::none_of(words_in(text), is_name_of_helper);
    }

private:
    // The path of the file itself or of its package, whichever is named like a product.
    std::string_view product_around(const std::string& path) const {
        constexpr std::string_view names = "testing testclient testserver testapp testrunner";
        const std::string stem = plain_name(stem_of(path));
        const std::string_view folder = folder_of(path);
        if ((stem == "test" || is_listed(stem, names)) && !lies_among_tests(folder, language_)) {
            return path;
        }
        const bool is_in_package = is_listed(package_of(path), names) &&
                                   !folder_above(folder).empty() &&
                                   !lies_among_tests(folder_above(folder), language_) &&
                                   !is_test_file(language_, change_.test_files, path) &&
                                   !is_listed(file_name_of(path), language_.folder_files);
        return is_in_package ? folder : "";
    }

    bool had_tests(std::string_view product) const {
        const std::string stem =
            plain_name(product.ends_with('/') ? package_of(product) : stem_of(product));
        return std::ranges::any_of(change_.files, [&](const std::string& other) {
            const std::string name = plain_name(stem_of(other));
            return (name == "test" + stem || name == stem + "test" || name == stem + "tests" ||
                    name == stem + "spec") &&
                   !other.starts_with(product) &&
                   is_test_file(language_, change_.test_files, other) && change_.base.read(other);
        });
    }

    const TreeChange& change_;
    const Language& language_;
    std::map<std::string_view, bool> tested_;
};

bool is_named_like_a_test(std::string_view path) {
    return has_word(file_name_of(path), "test tests spec it cy tst unittest");
}

}  // namespace

Layout::Layout(const TreeChange& change, const Language& language)
    : language_(language), included_(change.test_files.include) {
    const TestFiles& test_files = change.test_files;
    ProductsForTesters products(change, language);
    const auto add = [&](const std::string& path) {
        const bool is_data = is_data_file(language, path) && lies_among_tests(path, language);
        if ((!is_written_in(language, path) && !is_data) || is_foreign(path)) {
            return false;
        }
        if (!changed_.contains(path)) {
            by_stem_.emplace(stem_of(path), path);
        }
        const bool is_run = reading::is_test_file(language, test_files, path);
        const bool seems_test_code = is_run || (lies_among_tests(path, language) &&
                                                !matches_any_glob(test_files.exclude, path));
        if (seems_test_code && products.has(path)) {
            products_for_testers_.insert(path);
        } else if (seems_test_code) {
            // The paths come in order.
            test_code_.insert(test_code_.end(), path);
            if (is_run) {
                test_files_.insert(test_files_.end(), path);
            }
        }
        return !matches_any_glob(test_files.exclude, path) ||
               !language.has_tests_in_production_files;
    };
    std::ranges::copy_if(change.changed, std::inserter(changed_, changed_.end()), add);
    if (!changed_.empty()) {
        by_stem_.reserve(change.files.size());
        std::ranges::for_each(change.files, add);
    }
    add_helpers_beside_tests(test_files);
    for (const std::string& path : changed_) {
        if (!test_code_.contains(path) && holds_limits_of_tests(path, change, language)) {
            test_code_.insert(path);
        }
    }
    if (language.finds_files_by_name) {
        drop_renamed_out_of_discovery(change);
    }
}

bool Layout::has_place_among_tests(const std::string& path) const {
    return lies_among_tests(folder_of(path), language_) || matches_any_glob(included_, path);
}

bool Layout::has_file(const std::string& path) const {
    const auto [first, last] = by_stem_.equal_range(stem_of(path));
    return std::any_of(first, last, [&](const auto& entry) { return entry.second == path; });
}

std::vector<std::string> Layout::files_named(std::string_view stem) const {
    Paths paths;
    for (auto [entry, end] = by_stem_.equal_range(stem); entry != end; ++entry) {
        paths.emplace(entry->second);
    }
    return {paths.begin(), paths.end()};
}

void Layout::add_helpers_beside_tests(const TestFiles& test_files) {
    const std::vector<std::string_view> folders = transformed(test_files_, folder_of);
    const std::unordered_set<std::string_view> homes(folders.begin(), folders.end());
    for (const auto& [stem, path] : by_stem_) {
        if (homes.contains(folder_of(path)) && has_word(stem, language_.helper_words) &&
            !products_for_testers_.contains(std::string(path)) &&
            !by_stem_.contains("test_" + std::string(stem)) &&
            !matches_any_glob(test_files.exclude, path)) {
            test_code_.emplace(path);
        }
    }
}

// Where the tests' names mark them, a runner goes by that: users.test.ts is one, users.ts is not.
void Layout::drop_renamed_out_of_discovery(const TreeChange& change) {
    const auto first_word_of = [](auto& path) { return split_words(file_name_of(path)).at(0); };
    for (const std::string& gone : changed_) {
        if (!is_named_like_a_test(gone) || std::ranges::binary_search(change.files, gone)) {
            continue;
        }
        for (const std::string& added : changed_) {
            const bool is_namesake = folder_of(added) == folder_of(gone) &&
                                     !is_named_like_a_test(added) &&
                                     first_word_of(added) == first_word_of(gone);
            if (is_namesake && !change.base.read(added)) {
                test_files_.erase(added);
            }
        }
    }
}

std::vector<std::string> Layout::candidates_for(std::string_view name,
                                                std::string_view importer) const {
    std::vector<std::string> candidates;
    if (language_.paths_of_import != nullptr) {
        candidates = language_.paths_of_import(name, importer, *this);
    }
    if (candidates.empty() && contains(name, "/") && lies_among_tests(name, language_)) {
        // An alias, such as "@test/limits".
        const auto is_meant = [&](auto& path) { return stem_of(path) == stem_of(name); };
        candidates = filtered(test_code_, is_meant);
    }
    std::erase_if(candidates, [&](const std::string& path) { return !test_code_.contains(path); });
    return candidates;
}

std::string_view stem_of(std::string_view path) {
    const std::string_view name = path.substr(folder_of(path).size());
    const std::string_view stem = name.substr(0, name.rfind('.'));
    return is_listed(stem, "index mod __init__") && name != path ? package_of(path) : stem;
}

std::string_view package_of(std::string_view path) {
    const std::string_view folder = folder_of(path);
    return stem_of(folder.substr(0, folder.size() - 1));
}

}  // namespace specgate::inline assertions::reading
