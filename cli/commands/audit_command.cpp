#include <memory>

#include "cli/commands/commands.h"
#include "cli/formats/output.h"
#include "cli/reports/audit_report.h"
#include "gate/audit/audit_file.h"

namespace specgate::inline cli {
namespace {

std::vector<std::string> audit_reasons(const Audit& audit) {
    std::vector<std::string> reasons;
    for (const AuditedCommit& audited : audit.commits) {
        for (const std::string& reason : audited.report.unknowns) {
            reasons.push_back(short_id_of(audited.commit).append(": ").append(reason));
        }
    }
    return reasons;
}

ExitCode run_audit(const CommitChoice& choice, Format format) {
    const Audit audit = run_audit(choice, show_progress_bar);
    print_result(report_of(audit), audit_to_json(audit), format, &audit);
    const Outcome outcome = outcome_of(audit);
    if (outcome == Outcome::inconclusive) {
        print_reasons(audit_reasons(audit), format);
        return ExitCode::inconclusive;
    }
    return outcome == Outcome::blocked ? ExitCode::failure : ExitCode::success;
}

std::vector<Option> audit_options(CommitChoice& choice) {
    return {
        {"RANGE", "REV", &choice.range, "Such as main..HEAD, or the revision to count back from"},
        {"-n",
         "N",
         &choice.count,
         "How many commits (default 5, or all of a range)",
         Demand::none,
         {{1, 1000000}}},
        {"--first-parent", "", &choice.follows_first_parents,
         "Take each merge as one change, and leave out the commits that it merged"}};
}

}  // namespace

Subcommand audit_command() {
    const auto choice = std::make_shared<CommitChoice>();
    return {"audit",
            "Find the loosened tests in past commits",
            {"specgate audit -n 20", "specgate audit v1.0..main --first-parent"},
            audit_options(*choice),
            [choice](Format format) { return run_audit(*choice, format); }};
}

}  // namespace specgate::inline cli
