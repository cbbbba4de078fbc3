#include "runner/schedule.h"

#include <algorithm>

#include "support/interrupt.h"
#include "support/text.h"

namespace specgate {
namespace {

enum class Phase { create, timed_read, read, update, remove };

Phase phase_of(const Operation& operation) {
    if (is_safe_method(operation.method)) {
        return operation.latency ? Phase::timed_read : Phase::read;
    }
    if (operation.method == "POST") {
        return Phase::create;
    }
    return operation.method == "DELETE" ? Phase::remove : Phase::update;
}

// Parents are created before their children, and deleted after them.
std::pair<Phase, std::ptrdiff_t> rank_of(const Operation* operation) {
    const Phase phase = phase_of(*operation);
    const auto depth = std::ranges::count(operation->path, '/');
    return {phase, phase == Phase::remove ? -depth : depth};
}

bool holds_pattern(const std::string& id, const std::string& pattern) {
    size_t at = 0;
    for (const std::string& part : split(pattern, '*')) {
        at = id.find(part, at);
        if (at == std::string::npos) {
            return false;
        }
        at += part.size();
    }
    return true;
}

Lane chosen_cases(const Operation& operation, const std::vector<std::string>& only) {
    Lane lane = generate_cases(operation);
    std::erase_if(lane, [&](const Case& test_case) {
        const auto chooses = [&](const std::string& pattern) {
            return holds_pattern(id_of(test_case), pattern);
        };
        return !only.empty() && std::ranges::none_of(only, chooses);
    });
    return lane;
}

}  // namespace

std::vector<Stage> schedule_cases(const Api& api, const std::vector<std::string>& only) {
    std::vector<const Operation*> operations;
    for (const Operation& operation : api.operations) {
        operations.push_back(&operation);
    }
    std::ranges::stable_sort(operations, {}, rank_of);

    std::vector<Stage> stages;
    bool is_reading = false;
    for (const Operation* operation : operations) {
        throw_if_interrupted();
        Lane lane = chosen_cases(*operation, only);
        if (lane.empty()) {
            continue;
        }
        const bool is_read = phase_of(*operation) == Phase::read;
        if (!is_read || !is_reading) {
            stages.emplace_back();
        }
        stages.back().push_back(std::move(lane));
        is_reading = is_read;
    }
    return stages;
}

}  // namespace specgate
