#include "runner/records/held_back.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"

namespace specgate::inline runner {
namespace {

constexpr std::string_view held_back_opening = "held back: ";
constexpr std::string_view advice = "; to allow it, give the API in specgate.yaml ";

HeldOperation read_note(const Result& result) {
    const std::string text = result.note.substr(held_back_opening.size());
    const size_t end = text.rfind(advice);
    return {result.operation, result.source, text.substr(0, end),
            end == std::string::npos ? "" : text.substr(end + advice.size())};
}

}  // namespace

std::string held_back_note(const std::string& operation, const std::string& reason) {
    return fmt::format("{}{}{}may_change: [{}]", held_back_opening, reason, advice,
                       compact_json(operation));
}

bool was_held_back(const Result& result) {
    return result.status == Status::skipped && result.note.starts_with(held_back_opening);
}

std::vector<HeldOperation> held_back_operations(const RunRecord& record) {
    std::map<std::pair<std::string, std::string>, const Result*> held;
    for (const Result& result : record.results) {
        if (was_held_back(result) && !result.expects_refusal) {
            const Result*& first = held[{result.operation, result.source}];
            first = first == nullptr || result.id < first->id ? &result : first;
        }
    }
    for (const Result& result : record.results) {
        if (proves_operation(result)) {
            held.erase({result.operation, result.source});
        }
    }
    std::vector<HeldOperation> operations;
    std::ranges::transform(held, std::back_inserter(operations),
                           [](const auto& entry) { return read_note(*entry.second); });
    return operations;
}

}  // namespace specgate::inline runner
