#include "gate/recorded_base.h"

#include <algorithm>

#include <fmt/core.h>

#include "gate/compare.h"
#include "runner/record_file.h"

namespace specgate {
namespace {

bool is_of_either_spec(const Source& source, const GatedApi& api) {
    return source.spec_digest == api.base.api.digest || source.spec_digest == api.head.api.digest;
}

// `specgate test` does not know the config's names, so the spec tells too.
const Source* find_source(const RunRecord& record, const GatedApi& api, const GatePlan& plan) {
    auto found = std::ranges::find(record.sources, api.base.config.name, &Source::name);
    if (found == record.sources.end()) {
        found = std::ranges::find_if(record.sources, [&](const Source& source) {
            return is_of_either_spec(source, api) ||
                   (plan.apis.size() == 1 && record.sources.size() == 1);
        });
    }
    return found == record.sources.end() ? nullptr : &*found;
}

}  // namespace

RecordedBase read_recorded_base(const std::string& path, const std::string& base_commit,
                                const GatePlan& plan) {
    const RunRecord record = read_record(path);
    if (!record.commit.empty() && record.commit != base_commit) {
        throw Error(
            {path},
            fmt::format("this record is stale: it is of commit {}, and the merge base is {}",
                        record.commit, base_commit));
    }
    RecordedBase parts;
    for (const GatedApi& api : plan.apis) {
        const Source* source = api.is_tested ? find_source(record, api, plan) : nullptr;
        if (source == nullptr) {
            continue;
        }
        if (!source->spec_digest.empty() && !is_of_either_spec(*source, api)) {
            throw Error({path},
                        "this record is stale: it was made with neither base's spec nor head's");
        }
        RunRecord& part = parts[api.head.config.name] = {.sources = {*source}};
        std::ranges::copy_if(record.results, std::back_inserter(part.results),
                             [&](const Result& result) { return result.source == source->name; });
        rename_source(part, source->name, api.head.config.name);
    }
    return parts;
}

}  // namespace specgate
