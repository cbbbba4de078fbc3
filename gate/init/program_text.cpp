// The hints need no parser: a wrong guess is only a comment that a person corrects.
#include "gate/init/program_text.h"

#include <algorithm>
#include <regex>

#include "specs/schemas/pattern.h"
#include "support/glob.h"
#include "support/text.h"

namespace specgate::inline gate::setup {

std::vector<std::string> program_files(const Survey& survey, const std::string& glob,
                                       const std::string& folder) {
    static const Glob aside(
        "{test,tests,__tests__,e2e,example,examples,conftest.py,test_*,*_test.*,*.test.*,*.spec.*"
        "}");
    std::vector<std::string> paths = survey.find(glob, folder);
    std::erase_if(paths,
                  [&](const std::string& path) { return aside.matches(path_from(folder, path)); });
    std::ranges::stable_sort(paths, {},
                             [](const std::string& path) { return std::ranges::count(path, '/'); });
    return paths;
}

std::string code_of(const Survey& survey, const std::vector<std::string>& paths) {
    std::string code;
    for (const std::string& path : paths) {
        for (const std::string& line : split(survey.text_of(path), '\n')) {
            const std::string_view words = trim(line);
            if (!words.starts_with("//") && !words.starts_with('#') && !words.starts_with("* ")) {
                code += line + "\n";
            }
        }
    }
    return code;
}

// Pattern is quick and has no groups. std::regex has them, and overflows the stack on a long line.
std::string first_capture(const std::string& text, const std::string& expression) {
    constexpr size_t max_line = 500;
    const Pattern quick(expression);
    for (const std::string& line : split(text, '\n')) {
        std::smatch match;
        if (line.size() <= max_line && quick.matches(line) &&
            std::regex_search(line, match, std::regex(expression))) {
            return match[1];
        }
    }
    return "";
}

}  // namespace specgate::inline gate::setup
