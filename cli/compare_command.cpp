#include "cli/commands.h"
#include "cli/output.h"
#include "gate/compare.h"
#include "runner/record_file.h"

namespace specgate {
namespace {

struct CompareArguments {
    std::string base;
    std::string head;
};

ExitCode run(const CompareArguments& arguments, Format format) {
    Verdict verdict;
    try {
        RunRecord base = read_record(arguments.base);
        compare_runs(std::move(base), read_record(arguments.head), verdict);
    } catch (const Error& error) {
        verdict.inconclusive.emplace_back(error.what());
    }
    return print_verdict(verdict, format);
}

std::vector<Option> options_for(CompareArguments& arguments) {
    return {
        {"BASE", "FILE", &arguments.base, "The record from before the change", Demand::presence},
        {"HEAD", "FILE", &arguments.head, "The record from after it", Demand::presence}};
}

}  // namespace

Subcommand compare_command() {
    const auto arguments = std::make_shared<CompareArguments>();
    return {"compare",
            "Tell which failures are new in one run record",
            {"specgate compare base.json head.json"},
            options_for(*arguments),
            [arguments](Format format) { return run(*arguments, format); }};
}

}  // namespace specgate
