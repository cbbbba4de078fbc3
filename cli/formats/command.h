// A command and its options as plain values, so that only one file needs the flag parser.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace specgate::inline cli {

enum class ExitCode { success = 0, failure = 1, inconclusive = 2 };

enum class Format { text, json, markdown, junit, sarif, code_quality, html };

// What a command prints.
enum class Reporting {
    findings,  // In every format, to files and to CI.
    summary,   // As text, JSON or Markdown.
    none,
};

enum class Demand { none, presence, existing_file };

// A number of bytes, which may be written as "10MB".
struct ByteSize {
    size_t* bytes = nullptr;
};

struct Option {
    // A boolean takes no value. A list takes one value for each flag, or all that are left.
    using Target =
        std::variant<bool*, int*, double*, ByteSize, std::string*, std::vector<std::string>*>;

    std::string names;        // "-H,--header", or "SPEC" for one that goes by its position.
    std::string placeholder;  // A shell offers files for "FILE", and folders for "DIR".
    Target target;
    std::string help;
    Demand demand = Demand::none;
    std::optional<std::pair<double, double>> range;
    std::string excludes;              // An earlier flag that cannot be given with this one.
    std::vector<std::string> choices;  // For a shell to offer. The command checks the value itself.
};

struct Subcommand {
    std::string name;  // "generate tests" belongs to the group "generate".
    std::string summary;
    std::vector<std::string> examples;
    std::vector<Option> options;
    std::function<ExitCode(Format)> run;  // Owns what the options point to.
    Reporting reporting = Reporting::findings;
};

constexpr const char* program_summary =
    "Contract tests and mocks from an OpenAPI spec, and a gate for pull requests";

std::string summary_of_group(const std::string& name);

void append(std::vector<Option>& options, const std::vector<Option>& more);

// Options that several commands have.
Option seconds_option(const char* flag, double& seconds, const char* help);
Option spec_option(std::string& spec);
std::vector<Option> sending_options(int& workers, bool& allows_writes);

}  // namespace specgate::inline cli
