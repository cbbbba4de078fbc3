#include "runner/records/namesakes.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>
#include <unordered_set>

#include <fmt/format.h>

#include "support/digest.h"

namespace specgate::inline runner {
namespace {

constexpr std::string_view number_mark = " <#";

auto rank_of(Status status) {
    constexpr std::array best_first{Status::skipped, Status::passed, Status::flaky, Status::failed};
    return std::ranges::find(best_first, status) - best_first.begin();
}

using Results = std::vector<Result>;

// Of results with one id, those that count.
Results settled(std::span<Result> namesakes) {
    if (namesakes.size() == 1) {
        namesakes[0].occurrence = {};
        return {std::make_move_iterator(namesakes.begin()),
                std::make_move_iterator(namesakes.end())};
    }
    std::map<std::uint64_t, std::vector<Result*>> by_exact_name;
    for (Result& result : namesakes) {
        by_exact_name[result.name_digest].push_back(&result);
    }
    std::set<Result*> counted;  // In their order.
    for (auto& [digest, same] : by_exact_name) {
        const Result* worst = *std::ranges::max_element(
            same, {}, [](const Result* result) { return rank_of(result->status); });
        std::erase_if(same, [&](const Result* result) {
            return result != worst && (result->status == Status::skipped || !result->is_suite_test);
        });
        if (same.size() == 1) {
            same[0]->occurrence = {};
        }
        counted.insert(same.begin(), same.end());
    }
    Results kept;
    for (Result* result : counted) {
        result->id += kept.empty() ? "" : fmt::format("{}{}>", number_mark, kept.size() + 1);
        kept.push_back(std::move(*result));
    }
    return kept;
}

}  // namespace

void settle_namesakes(std::vector<Result>& results) {
    auto next = results.begin();
    for (auto first = results.begin(), end = first; first != results.end(); first = end) {
        end = std::find_if(first, results.end(),
                           [&](const Result& other) { return other.id != first->id; });
        Results kept = settled({first, end});
        next = std::ranges::move(kept, next).out;
    }
    results.erase(next, results.end());
}

std::uint64_t digest_of_name(std::string_view exact_name, std::string_view home) {
    return Digest().add(exact_name).add("\n").add(home).number();
}

std::string_view shared_name(const Result& result) {
    const std::string_view id = bare_id(result);
    const bool may_be_numbered = result.name_digest != 0 || result.occurrence.count > 0;
    return may_be_numbered && id.ends_with('>') ? id.substr(0, id.rfind(number_mark)) : id;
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

}  // namespace specgate::inline runner
