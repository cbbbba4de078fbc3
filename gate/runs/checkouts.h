// Where each side's commands run, and in what environment.
#pragma once

#include <optional>

#include "gate/plan/gate_plan.h"
#include "gate/reruns/reruns.h"
#include "repository/checkout/ignored_files.h"
#include "repository/checkout/scratch_checkout.h"

namespace specgate::inline gate {

// Head is the working tree. A clean head is a scratch copy of it, as it was before anything ran.
enum class GateSide { base, head, clean_head };

// Puts "NAME at SIDE: " before each line.
Progress progress_of(const std::string& name, GateSide side, const Progress& progress);

// What a command needs to run in one side's checkout.
struct Workplace {
    std::filesystem::path folder;
    Environment environment;
    Variables variables;
};

// An API's or a suite's, in base's checkout.
struct BaseCommands {
    Run run;
    std::function<std::string()> text;  // Of the commands, and all that they have written.
    Variables variables;
    bool has_setup = false;
};

// Made before any command runs. Base is checked out when it is first needed.
class BothCheckouts {
public:
    BothCheckouts(const Change& change, const GatePlan& plan);

    // Each throws an Error if git or a copy fails. The first does nothing the second time.
    void check_out_base();
    void check_out_clean_head() { check_out_clean_head(change_.changed); }

    // A clean head that has only these of the changed files, and the others as base has them.
    void check_out_clean_head(const std::vector<std::string>& changed);

    std::filesystem::path root_of(GateSide side);

    // `dir` is from the root, and may be empty. `variables` are the config's.
    Workplace workplace_of(GateSide side, const std::string& dir, Variables variables);

    // The config's target, set to run in that side's checkout.
    Target target_of(GateSide side, const ApiConfig& config);

    // Runs base, and gives its source a `doubt` if it uses head's code, or breaks down while it
    // lacks files that head has.
    RunRecord supervise_base(const BaseCommands& commands);

    // Lends base the ignored files that it lacks, for one run. They may hold head's code, so the
    // run can show that a failure is for the lack of them, and no more.
    RunRecord with_ignored_files(const Run& run);

    // "base's checkout lacks .env ..."; empty if it lacks nothing that head has.
    std::string describe_lack() const;

    // Whether commands have written into the working tree, which later ones may find.
    bool is_head_used() const;

private:
    std::vector<std::string> lacking_at_base(const std::vector<std::string>& paths) const;
    std::string find_leak(const BaseCommands& commands, RunRecord& record) const;

    const Change& change_;
    IgnoredFiles ignored_;
    std::filesystem::file_time_type start_;
    std::optional<ScratchCheckout> base_;
    std::optional<ScratchCheckout> clean_head_;
};

}  // namespace specgate::inline gate
