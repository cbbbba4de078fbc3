#include "repository/forge/labelling.h"

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <functional>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "repository/forge/forge.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "support/error.h"
#include "support/text.h"

namespace specgate::inline repository {
namespace {

using Records = std::vector<Json>;

// Of "2024-05-01T12:00:00Z" or "2024-05-01T14:00:00.250+02:00".
double seconds_of(const std::string& time) {
    std::tm parts{};
    const char* rest = strptime(time.c_str(), "%Y-%m-%dT%H:%M:%S", &parts);
    char* zone = nullptr;
    const double fraction = rest != nullptr && *rest == '.' ? std::strtod(rest, &zone) : 0;
    if (rest == nullptr || strptime(zone != nullptr ? zone : rest, "%z", &parts) == nullptr) {
        throw Error("the forge gave a time that cannot be read: \"" + abbreviate(time, 40) + "\"");
    }
    const long offset = parts.tm_gmtoff;
    return static_cast<double>(timegm(&parts) - offset) + fraction;
}

double time_of(const Json& record) {
    return seconds_of(text_at(record, "/created_at"));
}

// Null if none passes. Of two in one second, the one with the higher id is the later.
const Json* latest_of(const Records& records, const std::function<bool(const Json&)>& passes) {
    const auto order_of = [](const Json& record) {
        return std::pair(time_of(record), std::strtod(text_at(record, "/id").c_str(), nullptr));
    };
    const Json* latest = nullptr;
    for (const Json& record : records) {
        if (passes(record) && (latest == nullptr || order_of(record) >= order_of(*latest))) {
            latest = &record;
        }
    }
    return latest;
}

// GitHub lists labels as objects, and GitLab as names.
bool has_label(const Json& pull_request, const std::string& label) {
    const Json* labels = find_at(pull_request, "/labels");
    return labels != nullptr && std::any_of(labels->begin(), labels->end(), [&](const Json& one) {
               return lowercase(text_at(one, one.is_object() ? "/name" : "")) == lowercase(label);
           });
}

// The label's latest event, if that is its setting.
const Json* find_setting(const Records& events, const std::string& label) {
    const Json* event = latest_of(events, [&](const Json& one) {
        return lowercase(text_at(one, "/label/name")) == lowercase(label);
    });
    const bool is_setting = event != nullptr && (text_at(*event, "/event") == "labeled" ||
                                                 text_at(*event, "/action") == "add");
    return is_setting ? event : nullptr;
}

struct Sighting {
    std::string commit;
    double time = 0;
};

// GitHub keeps no list of pushes, but each one starts a workflow run.
Sighting find_github_sighting(const CiContext& job, const Json& pull_request, const Json& setting) {
    const bool is_started_by_it =
        lowercase(job.new_label) == lowercase(text_at(setting, "/label/name")) &&
        job.labeller == text_at(setting, "/actor/login");
    if (is_started_by_it && !job.labelled_at.empty()) {
        return {job.head_commit, std::min(seconds_of(job.labelled_at), time_of(setting))};
    }
    const std::string branch = text_at(pull_request, "/head/ref");
    const Records runs = forge_list(
        job, "/actions/runs?event=pull_request&branch=" + percent_encode(branch), "workflow_runs");
    const Json* run = latest_of(runs, [&](const Json& one) {
        return time_of(one) < time_of(setting) &&
               text_at(one, "/head_repository/id") == text_at(pull_request, "/head/repo/id");
    });
    return run != nullptr ? Sighting{text_at(*run, "/head_sha"), time_of(*run)} : Sighting();
}

// After any of these, the branch is no longer known to have only grown on the same target.
bool breaks_history(const Json& event) {
    const std::string name = text_at(event, "/event");
    return name.starts_with("head_ref_") || name == "base_ref_changed" ||
           name == "automatic_base_change_succeeded" || name == "reopened";
}

std::optional<Labelling> find_on_github(const CiContext& job, const std::string& label) {
    const Json pull_request = forge_get(job, fmt::format("/pulls/{}", job.pull_request));
    const Records events = has_label(pull_request, label)
                               ? forge_list(job, fmt::format("/issues/{}/events", job.pull_request))
                               : Records();
    const Json* setting = find_setting(events, label);
    if (setting == nullptr) {
        return std::nullopt;
    }
    Labelling labelling{text_at(pull_request, "/user/login"), text_at(pull_request, "/head/sha"),
                        text_at(*setting, "/actor/login"), text_at(pull_request, "/base/ref")};
    const Sighting sighting = find_github_sighting(job, pull_request, *setting);
    const Json* rupture = latest_of(events, breaks_history);
    if (sighting.commit.empty()) {
        labelling.doubt = "the label was set before any workflow ran";
    } else if (rupture != nullptr &&
               (time_of(*rupture) > sighting.time || time_of(*rupture) >= time_of(*setting))) {
        labelling.doubt =
            fmt::format("the label does not outlast the event `{}`", text_at(*rupture, "/event"));
    } else {
        labelling.seen_commit = sighting.commit;
    }
    return labelling;
}

// A version that no push has made has the head of the one before it.
bool has_version_without_push(const Records& versions, double since) {
    return std::ranges::any_of(versions, [&](const Json& version) {
        const Json* before =
            latest_of(versions, [&](const Json& one) { return time_of(one) < time_of(version); });
        return time_of(version) >= since && before != nullptr &&
               text_at(*before, "/head_commit_sha") == text_at(version, "/head_commit_sha");
    });
}

// GitLab keeps a version of the diff for each push, and for each change of the target.
std::optional<Labelling> find_on_gitlab(const CiContext& job, const std::string& label) {
    const std::string path = fmt::format("/merge_requests/{}", job.pull_request);
    const Json request = forge_get(job, path);
    const Records events =
        has_label(request, label) ? forge_list(job, path + "/resource_label_events") : Records();
    const Json* setting = find_setting(events, label);
    if (setting == nullptr) {
        return std::nullopt;
    }
    Labelling labelling{text_at(request, "/author/username"), text_at(request, "/sha"),
                        text_at(*setting, "/user/username"), text_at(request, "/target_branch")};
    const Records versions = forge_list(job, path + "/versions");
    const Json* seen =
        latest_of(versions, [&](const Json& one) { return time_of(one) < time_of(*setting); });
    if (seen == nullptr) {
        labelling.doubt = "the label was set before anything was pushed";
        return labelling;
    }
    if (has_version_without_push(versions, time_of(*setting))) {
        labelling.doubt = "the label does not outlast a change of the target branch";
        return labelling;
    }
    const Json* latest = latest_of(versions, [](const Json& /*any*/) { return true; });
    const std::string base = text_at(*seen, "/base_commit_sha");
    labelling.seen_commit = text_at(*seen, "/head_commit_sha");
    labelling.seen_base = base == text_at(*latest, "/base_commit_sha") ? "" : base;
    return labelling;
}

}  // namespace

std::optional<Labelling> find_labelling(const CiContext& job, const std::string& label) {
    return job.platform == Platform::github ? find_on_github(job, label)
                                            : find_on_gitlab(job, label);
}

}  // namespace specgate::inline repository
