#include "runner/records/merge_records.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "runner/records/evidence.h"
#include "runner/records/namesakes.h"
#include "runner/records/report_labels.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

// What one file has of one source.
struct Share {
    std::string path;
    Source source;
};

// With the label of its record's file.
struct LabelledResult {
    std::string_view label;
    Result result;
};

using Shares = std::vector<Share>;

// Empty if the two can be of one run.
std::string find_mismatch(const Source& first, const Source& other) {
    if (first.shard.count != other.shard.count) {
        return "was split in another way";
    }
    if (first.spec_digest != other.spec_digest || first.is_suite != other.is_suite) {
        return "was made with another spec";
    }
    if (first.edition != other.edition && !first.is_suite) {
        return "was made by another version of specgate";
    }
    const std::string& commit = first.shard.commit;
    const bool knows_both = !commit.empty() && !other.shard.commit.empty();
    return knows_both && commit != other.shard.commit ? "is of another commit" : "";
}

void require_one_run(const Shares& shares) {
    const Share* reference = &shares.front();
    for (const Share& share : shares) {
        if (const std::string how = find_mismatch(reference->source, share.source); !how.empty()) {
            throw Error({share.path},
                        fmt::format("this is a mismatched shard of {}: beside {}, it {}",
                                    share.source.name, reference->path, how));
        }
        reference = reference->source.shard.commit.empty() ? &share : reference;
    }
}

void require_each_shard_once(const Shares& shares) {
    const Source& first = shares.front().source;
    std::map<int, std::string> paths;
    for (const auto& [path, source] : shares) {
        if (first.shard.count > 0 && !paths.emplace(source.shard.index, path).second) {
            throw Error({path}, fmt::format("shard {} of {} is repeated: {} has it too",
                                            to_string(source.shard), first.name,
                                            paths[source.shard.index]));
        }
    }
    std::vector<std::string> missing;
    for (int index = 1; index <= first.shard.count; ++index) {
        if (!paths.contains(index)) {
            missing.push_back(to_string(Shard{index, first.shard.count}));
        }
    }
    if (!missing.empty()) {
        throw Error(fmt::format(
            "{} is missing {}: {}; give `specgate record` the record of every shard", first.name,
            count_of(missing.size(), "shard"), abbreviate(join(missing, ", "), 200)));
    }
}

Source joined(const Shares& shares) {
    // A shard may hold only such operations as good credentials are not allowed to call.
    const bool was_admitted = std::ranges::any_of(
        shares, [](const Share& share) { return share.source.shard.was_admitted; });
    Source whole = shares.front().source;
    whole.shard = {};
    whole.inconclusive.clear();
    whole.notes.clear();
    for (const auto& [path, source] : shares) {
        const bool is_lifted = was_admitted && source.inconclusive == credentials_refused;
        if (whole.inconclusive.empty() && !source.inconclusive.empty() && !is_lifted) {
            whole.inconclusive =
                (shares.size() > 1 ? "in " + path + ", " : "") + source.inconclusive;
        }
        whole.aborted = whole.aborted.empty() ? source.aborted : whole.aborted;
        whole.edition = std::min(whole.edition, source.edition);
        whole.is_partial = whole.is_partial || source.is_partial;
        whole.statuses.insert(source.statuses.begin(), source.statuses.end());
        add_sightings(whole.objects, source.objects);
        whole.objects.insert(source.objects.begin(), source.objects.end());
        std::ranges::copy(source.notes, std::back_inserter(whole.notes));
    }
    return whole;
}

// Several records may each hold a run of one test, as those of a matrix's jobs do.
void prepare_for_namesakes(std::string_view label, Result& result) {
    result.id = std::string(shared_name(result));
    Occurrence& own = result.occurrence;
    own.report = fmt::format("{}{}{}", label, own.report.empty() ? "" : "/", own.report);
    own.index = std::max(own.index, 1);
    own.count = std::max(own.count, 1);
}

RunRecord merged_source(const Shares& shares, std::vector<LabelledResult> results) {
    require_one_run(shares);
    require_each_shard_once(shares);
    RunRecord record{.sources = {joined(shares)}};
    record.results.reserve(results.size());
    for (LabelledResult& entry : results) {
        if (shares.size() > 1 && entry.result.is_suite_test) {
            prepare_for_namesakes(entry.label, entry.result);
        }
        record.results.push_back(std::move(entry.result));
    }
    if (shares.size() > 1) {
        std::ranges::stable_sort(record.results, {}, &Result::id);
        settle_namesakes(record.results);
    }
    if (Source& source = record.sources[0]; record.results.empty() && source.inconclusive.empty()) {
        source.inconclusive = "no shard holds a result";
    }
    return record;
}

bool is_whole(const RunRecord& record) {
    return std::ranges::all_of(record.sources,
                               [](const Source& source) { return source.shard.count == 0; });
}

std::vector<std::string> paths_of(const std::vector<std::pair<std::string, RunRecord>>& records) {
    std::vector<std::string> paths;
    paths.reserve(records.size());
    for (const auto& [path, record] : records) {
        paths.push_back(path);
    }
    return paths;
}

}  // namespace

RunRecord merge_records(std::vector<std::pair<std::string, RunRecord>> records) {
    if (records.size() == 1 && is_whole(records[0].second)) {
        return std::move(records[0].second);
    }
    RunRecord merged;
    std::map<std::string, Shares> shares;
    std::map<std::string, std::vector<LabelledResult>> results;
    const bool is_tied =
        std::ranges::none_of(records, [](const auto& file) { return file.second.commit.empty(); });
    const std::vector<std::string> labels = labels_of(paths_of(records));
    auto label = labels.begin();
    for (auto& [path, record] : records) {
        if (!merged.commit.empty() && !record.commit.empty() && record.commit != merged.commit) {
            throw Error({path}, "this record is of another commit than those before it");
        }
        merged.commit = merged.commit.empty() ? record.commit : merged.commit;
        for (const Source& source : record.sources) {
            shares[source.name].push_back({path, source});
        }
        // A test may move from one shard to another, so a shard's name tells nothing of it.
        const std::string_view own_label = is_whole(record) ? *label : std::string_view();
        ++label;
        for (Result& result : record.results) {
            std::vector<LabelledResult>& own = results[result.source];
            own.push_back({own_label, std::move(result)});
        }
    }
    for (const auto& [name, own] : shares) {
        add_source(merged_source(own, std::move(results[name])), merged);
    }
    // One share that ran on other code unties the whole from its commit.
    if (!is_tied) {
        merged.commit.clear();
    }
    return merged;
}

}  // namespace specgate::inline runner
