#include "gate/runs/generated_specs.h"

#include <algorithm>

#include <fmt/format.h>

#include "gate/runs/checkouts.h"
#include "gate/runs/spec_supply.h"
#include "gate/runs/turns.h"
#include "specs/loader/load_api.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

// How the code's spec differs from a copy; empty if it does not. A copy may list other servers.
std::string find_staleness(const Api& copy, const Api& made) {
    SpecDiff diff = diff_specs(copy, made);
    std::erase_if(diff.changes,
                  [](const SpecChange& change) { return change.rule.starts_with("server-"); });
    if (diff.changes.empty()) {
        return diff.prose_changes == 0 ? "" : "its descriptions or examples differ";
    }
    const SpecChange& first = diff.changes[0];
    return fmt::format("{}, such as: {} {}", count_of(diff.changes.size(), "difference"),
                       first.operation, first.message);
}

class SpecMaker {
public:
    SpecMaker(const Change& change, GatePlan& plan, const Progress& progress)
        : change_(change), plan_(plan), progress_(progress), checkouts_(change, plan) {
        checkouts_.check_out_base();
        checkouts_.check_out_clean_head();
    }

    void make_both(GatedApi& api) {
        std::string fault_of_base;
        try {
            make_base(api);
        } catch (const Error& error) {
            fault_of_base = error.what();
        }
        make_head(api);
        if (!fault_of_base.empty()) {
            api.base.api = api.head.api;
            plan_.blind_spots.push_back(
                {"base's spec cannot be made, so no change to it was seen: " + fault_of_base,
                 api.head.api.digest});
        }
        api.diff = diff_specs(api.base.api, api.head.api);
    }

private:
    Api supply(GateSide side, const ApiConfig& config) {
        const Progress progress = [&](const std::string& line) {
            progress_(fmt::format("the spec of {} at {}: {}", config.name,
                                  side == GateSide::base ? "base" : "head", line));
        };
        return supply_spec(config, checkouts_.target_of(side, config), checkouts_.root_of(side),
                           progress);
    }

    // In the change that takes up a way to make the spec, head's way serves a base without a copy.
    void make_base(GatedApi& api) {
        ApiConfig config = api.base.config;
        std::optional<Api> copy;
        if (change_.base_files.read(config.spec)) {
            copy = load_api(change_.base_files, config.spec);
        } else if (!names_spec_source(config)) {
            config.spec_command = api.head.config.spec_command;
            config.spec_url = api.head.config.spec_url;
        }
        const Api made =
            copy && !names_spec_source(config) ? *copy : supply(GateSide::base, config);
        api.base.api = copy && find_staleness(*copy, made).empty() ? *copy : made;
    }

    void make_head(GatedApi& api) {
        const ApiConfig& config = api.head.config;
        Api made;
        try {
            made = supply(GateSide::clean_head, config);
        } catch (const Error& error) {
            throw Error(config.position, config.spec + " cannot be made: " + error.what());
        }
        const bool has_copy = !api.head.api.files.empty();
        const std::string staleness = has_copy ? find_staleness(api.head.api, made) : "";
        if (!staleness.empty()) {
            plan_.stale_specs.push_back(
                fmt::format("{} is not what the code makes; write it anew, and commit it\n{}",
                            config.spec, staleness));
        }
        api.is_unseen = !has_copy || !staleness.empty();
        if (api.is_unseen) {
            api.head.api = std::move(made);
        }
    }

    const Change& change_;
    GatePlan& plan_;
    const Progress& progress_;
    BothCheckouts checkouts_;
};

}  // namespace

void generate_specs(const Change& change, GatePlan& plan, const Progress& progress) {
    if (std::ranges::none_of(plan.apis, &GatedApi::is_generated)) {
        return;
    }
    const auto turn = await_turn(change, plan, progress);
    SpecMaker maker(change, plan, progress);
    for (GatedApi& api : plan.apis) {
        if (api.is_generated) {
            maker.make_both(api);
        }
    }
}

}  // namespace specgate::inline gate
