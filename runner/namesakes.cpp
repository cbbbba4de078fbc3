#include "runner/namesakes.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

namespace specgate {
namespace {

constexpr std::string_view number_mark = " <#";

auto rank_of(Status status) {
    constexpr std::array best_first{Status::skipped, Status::passed, Status::flaky, Status::failed};
    return std::ranges::find(best_first, status) - best_first.begin();
}

}  // namespace

void settle_namesakes(std::vector<Result>& results) {
    size_t kept = 0;
    std::string name;
    std::unordered_map<std::uint64_t, size_t> places;  // Of those kept under `name`, by digest.
    for (Result& result : results) {
        if (result.id != name) {
            name = result.id;
            places = decltype(places)();  // Unlike clear(), this lets go of the buckets.
        }
        const auto [place, is_first] = places.try_emplace(result.name_digest, kept);
        Result& slot = results[place->second];
        if (&slot != &result && (is_first || rank_of(result.status) > rank_of(slot.status))) {
            result.id = is_first ? name : slot.id;
            slot = std::move(result);
        }
        if (is_first && places.size() > 1) {
            slot.id += fmt::format("{}{}>", number_mark, places.size());
        }
        kept += is_first ? 1 : 0;
    }
    results.resize(kept);
}

std::string_view shared_name(const Result& result) {
    const std::string_view id = bare_id(result);
    return result.name_digest != 0 && id.ends_with('>') ? id.substr(0, id.rfind(number_mark)) : id;
}

void add_source(RunRecord part, RunRecord& record) {
    std::unordered_set<std::string_view> taken;
    for (const Result& result : record.results) {
        taken.insert(result.id);
    }
    for (Result& result : part.results) {
        if (taken.contains(result.id)) {
            result.id += " [" + result.source + "]";
        }
    }
    if (record.results.empty()) {
        record.results = std::move(part.results);
    } else {
        std::ranges::move(part.results, std::back_inserter(record.results));
    }
    std::ranges::move(part.sources, std::back_inserter(record.sources));
}

}  // namespace specgate
