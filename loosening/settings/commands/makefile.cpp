// Finds the test runs in a Makefile.
#include <algorithm>

#include "loosening/settings/commands/test_runs.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

bool sets_variable(const std::string& line) {
    static const Pattern assignment(R"(^(export |override )?[\w.-]+\s*[:?+]*=)");
    return assignment.matches(line);
}

Variables variables_in(const std::vector<NumberedLine>& lines) {
    Variables variables;
    for (const NumberedLine& line : lines) {
        if (!sets_variable(line.text)) {
            continue;
        }
        const size_t sign = line.text.find('=');
        const std::string_view left =
            trim(std::string_view(line.text).substr(0, line.text.find_first_of(":?+=")));
        const std::string right = split(line.text.substr(sign + 1), '#')[0];
        const std::string value = expand_known(trim(right), variables);
        std::string& held = variables[std::string(left.substr(left.rfind(' ') + 1))];
        held = line.text[sign - 1] == '+' ? held.append(" ").append(value) : value;
    }
    return variables;
}

void add_prerequisites(const std::string& list, const TestRun& place, TestRuns& runs) {
    for (const std::string& name : split_arguments(expand_known(list, place.variables))) {
        TestRun& call = runs.emplace_back(place);
        call.task = "make " + name;
        call.spelling = name;
    }
}

void add_recipe_line(const std::string& line, TestRun place, TestRuns& runs) {
    const size_t start = std::min(line.find_first_not_of("\t @+-"), line.size());
    if (contains(line.substr(0, start), "-")) {
        place.settings.push_back(ignored_failure_at(place.position, "-"));
    }
    // Make's `$<` and `$^` would be syntax errors to the shell's grammar.
    const std::string recipe = replace_all(replace_all(line.substr(start), "$<", "$_"), "$^", "$_");
    const std::string script = expand_known(recipe, place.variables);
    const bool fails_pipes =
        contains(place.variables["SHELL"] + place.variables[".SHELLFLAGS"], "pipefail");
    add_script_runs(replace_all(script, "$$", "$"), place, {.fails_pipes = fails_pipes}, runs);
}

}  // namespace

void add_makefile_runs(const std::string& path, const std::string& text, TestRuns& runs) {
    const std::vector<NumberedLine> lines = joined_lines_of(text);
    TestRun place{.variables = variables_in(lines), .position = {path}};
    for (const NumberedLine& line : lines) {
        if (line.text.starts_with(".IGNORE:") &&
            (trim(line.text) == ".IGNORE:" || contains(line.text, "test"))) {
            place.settings.push_back(ignored_failure_at({path, line.number}, ".IGNORE"));
        }
    }
    for (const NumberedLine& line : lines) {
        place.position.line = line.number;
        const size_t colon = line.text.find(':');
        if (line.text.starts_with('\t') || line.text.starts_with("  ")) {
            add_recipe_line(line.text, place, runs);
        } else if (colon < line.text.find('#') && !sets_variable(line.text) &&
                   !line.text.starts_with('.')) {
            place.scope = "make " + line.text.substr(0, line.text.find_first_of(" :"));
            add_prerequisites(line.text.substr(colon + 1), place, runs);
        }
    }
}

}  // namespace specgate::inline loosening
