#include "cli/commands.h"
#include "cli/output.h"
#include "gate/compare.h"
#include "runner/record_file.h"

namespace specgate {

ExitCode compare_command(const CompareArguments& arguments, Format format) {
    Verdict verdict;
    try {
        RunRecord base = read_record(arguments.base);
        compare_runs(std::move(base), read_record(arguments.head), verdict);
    } catch (const Error& error) {
        verdict.inconclusive.emplace_back(error.what());
    }
    return print_verdict(verdict, format);
}

}  // namespace specgate
