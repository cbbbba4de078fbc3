#include "runner/suites/narrowing.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "runner/suites/test_selection.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

// Linux takes no longer argument than 128 KiB, and the script is one.
constexpr size_t max_filter_length = 100'000;

using Texts = std::vector<std::string>;

std::string after_last(const std::string& text, std::string_view separator) {
    const size_t at = text.rfind(separator);
    return std::string(trim(at == std::string::npos ? text : text.substr(at + separator.size())));
}

// What `change` makes of each text, without repeats.
std::string join_changed(const Texts& texts, std::string (*change)(const std::string&),
                         std::string_view separator) {
    std::set<std::string> changed;
    std::ranges::transform(texts, std::inserter(changed, changed.end()), change);
    return join({changed.begin(), changed.end()}, separator);
}

// In brackets, a name cannot be taken for an option.
std::string as_filter(const std::string& names) {
    return shell_quote("(" + names + ")");
}

// The command may run in any folder, so only a file's own name is sure to match.
std::string name_without_folders(const std::string& path) {
    return std::filesystem::path(path).filename();
}

// "test_total" for "tests.test_cart :: test_total[3]".
std::string python_function_of(const std::string& name) {
    return after_last(name.substr(0, name.find('[')), "::");
}

std::string filter_for_pytest(const TestChoice& choice) {
    return "-k " + as_filter(choice.files.empty()
                                 ? join_changed(choice.names, python_function_of, " or ")
                                 : join_changed(choice.files, name_without_folders, " or "));
}

// Go splits a pattern at each slash, so a subtest is run with its siblings.
std::string go_function_of(const std::string& name) {
    return regex_quote(split(after_last(name, " :: "), '/')[0]);
}

std::string filter_for_go(const TestChoice& choice) {
    return "-run " + shell_quote("^(" + join_changed(choice.names, go_function_of, "|") + ")$");
}

// Without the titles of its groups, which reports and filters join in different ways.
std::string own_title_of(const std::string& name) {
    return regex_quote(after_last(after_last(name, " :: "), " > "));
}

std::string filter_for_jest(const TestChoice& choice) {
    const auto as_argument = [](const std::string& path) {
        return shell_quote(name_without_folders(path));
    };
    return choice.files.empty() ? "-t " + as_filter(join_changed(choice.names, own_title_of, "|"))
                                : join_changed(choice.files, as_argument, " ");
}

struct KnownRunner {
    std::string_view words;
    std::string (*filter_for)(const TestChoice&);
};

constexpr auto known_runners = std::to_array<KnownRunner>({
    {"pytest", filter_for_pytest},
    {"go test", filter_for_go},
    {"vitest run", filter_for_jest},
    {"jest", filter_for_jest},
});

// The offset after each place where `words` stand alone, or at the end of a path.
std::vector<size_t> ends_of(std::string_view words, const std::string& script) {
    const std::string padded = " " + replace_all(script, "\n", " ") + " ";
    std::vector<size_t> ends;
    for (size_t at = 0; (at = padded.find(words, at + 1)) != std::string::npos;) {
        if ((padded[at - 1] == ' ' || padded[at - 1] == '/') && padded[at + words.size()] == ' ') {
            ends.push_back(at - 1 + words.size());
        }
    }
    return ends;
}

}  // namespace

std::optional<std::string> narrowed_script(const std::string& script, const TestChoice& choice) {
    if (choice.names.empty()) {
        return std::nullopt;
    }
    std::vector<std::pair<size_t, const KnownRunner*>> calls;
    for (const KnownRunner& known : known_runners) {
        for (const size_t end : ends_of(known.words, script)) {
            calls.emplace_back(end, &known);
        }
    }
    if (calls.size() != 1) {
        return std::nullopt;
    }
    const std::string before = script.substr(0, calls[0].first);
    const std::string filter = calls[0].second->filter_for(choice);
    // Within quotes, as in `sh -c '...'`, the filter's own quotes would not hold.
    const bool is_quoted =
        std::ranges::count(before, '\'') % 2 == 1 || std::ranges::count(before, '"') % 2 == 1;
    if (is_quoted || filter.size() > max_filter_length) {
        return std::nullopt;
    }
    return before + " " + filter + script.substr(before.size());
}

}  // namespace specgate::inline runner
