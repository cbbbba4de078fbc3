#include "gate/runs/checkouts.h"

#include <algorithm>

#include <fmt/format.h>

#include "gate/config/target_config.h"
#include "gate/reruns/attempts.h"
#include "repository/checkout/head_leaks.h"
#include "runner/records/evidence.h"
#include "support/leftovers.h"
#include "support/open_watch.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_lent_size = 256U << 20U;
constexpr size_t max_named_files = 8;

const char* word_for(GateSide side) {
    return side == GateSide::base ? "base" : "head";
}

std::string naming(std::vector<std::string> paths) {
    const size_t count = paths.size();
    paths.resize(std::min(count, max_named_files));
    return join(paths, ", ") +
           (count > paths.size() ? fmt::format(" and {} more", count - paths.size()) : "");
}

std::string messages_of(const RunRecord& record) {
    std::string text;
    for (const Result& result : record.results) {
        for (const Violation& violation : result.violations) {
            text += fmt::format("\n{}\n{}", violation.message, violation.position.file);
        }
    }
    return text;
}

}  // namespace

Progress progress_of(const std::string& name, GateSide side, const Progress& progress) {
    const std::string prefix = fmt::format("{} at {}{}: ", name, word_for(side),
                                           side == GateSide::clean_head ? ", in a clean copy" : "");
    return [progress, prefix](const std::string& line) { progress(prefix + line); };
}

BothCheckouts::BothCheckouts(const Change& change, const GatePlan& plan)
    : change_(change),
      ignored_(runs_anything(plan) ? sort_ignored_files(change, plan.copy) : IgnoredFiles()),
      start_(fs::file_time_type::clock::now()) {}

void BothCheckouts::check_out_base() {
    if (base_) {
        return;
    }
    base_.emplace(change_.repository, change_.base_commit);
    for (const std::string& path : ignored_.listed) {
        relocate(path, base_->roots());
    }
}

void BothCheckouts::check_out_clean_head(const std::vector<std::string>& changed) {
    clean_head_.emplace(change_.repository, change_.base_commit);
    clean_head_->take_over(changed);
    clean_head_->take_over(ignored_.listed);
    clean_head_->take_over(ignored_.upgraded);
}

fs::path BothCheckouts::root_of(GateSide side) {
    if (side == GateSide::head) {
        return change_.repository.root();
    }
    return (side == GateSide::base ? base_ : clean_head_).value().roots().to;
}

Workplace BothCheckouts::workplace_of(GateSide side, const std::string& dir, Variables variables) {
    Workplace place{dir.empty() ? root_of(side) : root_of(side) / dir, without_git_variables(),
                    std::move(variables)};
    place.environment["SPECGATE_SIDE"] = word_for(side);
    place.environment["PWD"] = place.folder;
    if (side != GateSide::head) {
        const ScratchCheckout& checkout = (side == GateSide::base ? base_ : clean_head_).value();
        place.environment.merge(checkout.search_paths());
        checkout.redirect_imports(place.variables);
    }
    return place;
}

Target BothCheckouts::target_of(GateSide side, const ApiConfig& config) {
    Target target = config.target;
    Workplace place = workplace_of(side, config.dir, target.variables);
    target.service.folder = std::move(place.folder);
    target.service.environment = std::move(place.environment);
    target.variables = std::move(place.variables);
    locate_certificates(target, root_of(side));
    return target;
}

std::vector<std::string> BothCheckouts::lacking_at_base(
    const std::vector<std::string>& paths) const {
    std::vector<std::string> lacking;
    std::ranges::copy_if(paths, std::back_inserter(lacking), [&](const std::string& path) {
        std::error_code missing;
        return base_ && !fs::exists(fs::symlink_status(base_->roots().to / path, missing));
    });
    return lacking;
}

std::string BothCheckouts::describe_lack() const {
    std::vector<std::string> sentences;
    if (const auto lacking = lacking_at_base(ignored_.others); !lacking.empty()) {
        sentences.push_back(fmt::format(
            "base's checkout lacks {}, which git ignores; list what it needs under `copy` in "
            "specgate.yaml, or make it in `setup`",
            naming(lacking)));
    }
    if (const auto lacking = lacking_at_base(ignored_.upgraded); !lacking.empty()) {
        sentences.push_back(fmt::format(
            "the change alters the packages in {}, so base gets no copy; install them in `setup`",
            naming(lacking)));
    }
    return join(sentences, "\n");
}

// An editor may open a file while base runs, but hardly in a second run too. That run is no help
// where `setup` may have opened the file, since `setup` is not repeated.
std::string BothCheckouts::find_leak(const BaseCommands& commands, RunRecord& record) const {
    const auto run_watched = [&] {
        const OpenWatch watch(telltale_files(change_, ignored_));
        record = commands.run();
        return watch.first_opened();
    };
    const fs::path opened = run_watched();
    std::string text = commands.text() + messages_of(record);
    for (const auto& [name, value] : commands.variables) {
        text += "\n" + value;
    }
    if (std::string named = find_head_path(text, change_); !named.empty()) {
        return named;
    }
    return opened.empty() || commands.has_setup ? opened : run_watched();
}

RunRecord BothCheckouts::supervise_base(const BaseCommands& commands) {
    RunRecord record;
    const std::string leak = find_leak(commands, record);
    const std::string lack = describe_lack();
    Source& source = record.sources[0];
    if (!leak.empty()) {
        source.doubt =
            fmt::format("it uses {}, which is head's; make its commands use their own checkout{}",
                        leak, ignored_.upgraded.empty() || lack.empty() ? "" : "\n" + lack);
    } else if (!is_complete(record) || !find_lack_of_proof(record.results, source.name).empty()) {
        source.doubt = lack;
    }
    return record;
}

RunRecord BothCheckouts::with_ignored_files(const Run& run) {
    std::vector<fs::path> lent;
    for (const std::string& path : lacking_at_base(ignored_.others)) {
        try {
            if (!is_larger_than(max_lent_size, change_.repository.root() / path)) {
                lent.push_back(base_->roots().to / path);
                relocate(path, base_->roots());
            }
        } catch (const Error&) {
            continue;  // What we cannot read, head's commands cannot read either.
        }
    }
    RunRecord record = run();
    std::ranges::for_each(lent, remove_folder);
    if (!lent.empty()) {
        std::ranges::for_each(record.results, [](Result& result) { result.signatures.clear(); });
    }
    return record;
}

bool BothCheckouts::is_head_used() const {
    std::error_code ignored;
    const fs::path& root = change_.repository.root();
    fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied,
                                           ignored);
    for (; entry != end(entry); entry.increment(ignored)) {
        if (is_cache(entry->path())) {
            entry.disable_recursion_pending();
        } else if (entry->last_write_time(ignored) >= start_) {
            return true;
        }
    }
    return fs::last_write_time(root) >= start_;
}

}  // namespace specgate::inline gate
