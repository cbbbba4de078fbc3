#include "runner/history/past_run.h"

#include <array>
#include <chrono>
#include <ctime>
#include <random>

#include <fmt/format.h>

#include "support/text.h"

namespace specgate::inline runner {
namespace {

constexpr size_t max_message_length = 1'000;

std::map<std::string, bool> kept_sources(const RunRecord& record) {
    std::map<std::string, bool> is_whole;
    for (const Source& source : record.sources) {
        if (source.inconclusive.empty() && source.shard.count == 0) {
            is_whole[source.name] = !source.is_partial && source.aborted.empty();
        }
    }
    return is_whole;
}

PastResult past_result_of(const Result& result) {
    PastResult past{result.source, std::string(bare_id(result)), result.operation, result.status,
                    result.status == Status::passed ? "" : result.pending};
    std::vector<std::string> ids;
    for (const Violation& violation : result.violations) {
        ids.push_back(text_of(violation.id));
        past.pending = past.pending.empty() ? violation.pending : past.pending;
    }
    past.violations = join(ids, "\n");
    past.message = ids.empty() ? "" : abbreviate(result.violations[0].message, max_message_length);
    return past;
}

}  // namespace

Moment present_moment() {
    const auto elapsed = std::chrono::system_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::milliseconds>(elapsed).count();
}

std::string iso_time(Moment moment) {
    const std::time_t seconds = moment / 1000;
    std::tm parts{};
    gmtime_r(&seconds, &parts);
    std::array<char, 64> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", &parts)};
}

bool is_in_trouble(const PastResult& result) {
    return result.status == Status::failed || result.status == Status::flaky ||
           !result.pending.empty();
}

PastRun past_run_of(const RunRecord& record, std::string kind, TestedCode code) {
    std::random_device random;
    const Moment now = present_moment();
    code.commit_time = code.commit.empty() ? now : code.commit_time;
    return {fmt::format("{:012x}{:08x}{:08x}", now, random(), random()), now, std::move(kind),
            std::move(code), kept_sources(record)};
}

std::vector<PastResult> past_results_of(const RunRecord& record) {
    const std::map<std::string, bool> sources = kept_sources(record);
    std::vector<PastResult> results;
    results.reserve(record.results.size());
    for (const Result& result : record.results) {
        if (sources.contains(result.source)) {
            results.push_back(past_result_of(result));
        }
    }
    return results;
}

}  // namespace specgate::inline runner
