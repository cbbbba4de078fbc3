#include "gate/verdict/lone_namesakes.h"

#include <algorithm>

#include "runner/records/namesakes.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

std::string name_key(const Result& result) {
    return result.source + '\n' + std::string(shared_name(result));
}

bool merges_namesakes(const RunRecord& record, const std::string& name) {
    const Source* source = find_source(record, name);
    return source != nullptr && source->edition < report_edition;
}

// A title can be given twice. A function's name cannot, so a runner that repeats it ran it again.
bool names_function(std::string_view name) {
    const size_t separator = name.rfind(" :: ");
    name = name.substr(separator == std::string_view::npos ? 0 : separator + 4);
    return !contains(name.substr(0, name.find_first_of("([")), " ");
}

bool is_report_of_retries(const Result* result) {
    const std::string report = lowercase(result->occurrence.report);
    return contains(report, "retry") || contains(report, "rerun") || contains(report, "attempt");
}

// Retries end at the first pass.
bool are_attempts(const std::vector<const Result*>& results) {
    const auto is_beside_first = [&](const Result* result) {
        return result->occurrence.report == results[0]->occurrence.report;
    };
    const auto is_pass = [](const Result* result) { return !has_failed(*result); };
    if (std::ranges::all_of(results, is_beside_first)) {
        return names_function(shared_name(*results[0])) &&
               std::ranges::none_of(results, [&](const Result* result) {
                   return is_pass(result) && result->occurrence.index < std::ssize(results);
               });
    }
    return std::ranges::any_of(results, is_report_of_retries) &&
           std::ranges::count_if(results, is_pass) <= 1;
}

}  // namespace

LoneNamesakes::LoneNamesakes(const RunRecord& base, const RunRecord& head)
    : base_(base), head_(head) {
    for (const RunRecord* record : {&base, &head}) {
        for (const Result& result : record->results) {
            if (result.occurrence.count > 0) {
                by_name_[name_key(result)];
            }
        }
    }
    for (const RunRecord* record : {&base, &head}) {
        for (const Result& result : record->results) {
            const auto found = by_name_.empty() ? by_name_.end() : by_name_.find(name_key(result));
            if (found != by_name_.end()) {
                (record == &base ? found->second.first : found->second.second).push_back(&result);
            }
        }
    }
}

const Result* LoneNamesakes::find_merged(const Result& head) const {
    if (head.occurrence.count == 0 || !has_failed(head) || !merges_namesakes(base_, head.source)) {
        return nullptr;
    }
    const Results& at_base = by_name_.at(name_key(head)).first;
    const auto found = std::ranges::find(at_base, head.name_digest, &Result::name_digest);
    if (found != at_base.end()) {
        return *found;
    }
    return at_base.size() == 1 ? at_base[0] : nullptr;
}

bool LoneNamesakes::is_accounted_for(const Result& base) const {
    if (base.occurrence.count == 0) {
        return false;
    }
    auto [at_base, at_head] = by_name_.at(name_key(base));
    if (merges_namesakes(head_, base.source)) {
        return !at_head.empty();
    }
    std::erase_if(at_base, [&](const Result* other) {
        return other->name_digest != base.name_digest ||
               other->occurrence.project != base.occurrence.project;
    });
    const auto passes_in_its_place = [&](const Result* head) {
        return head->status == Status::passed && head->name_digest == base.name_digest;
    };
    return at_base.size() > 1 && are_attempts(at_base) &&
           std::ranges::any_of(at_head, passes_in_its_place);
}

}  // namespace specgate::inline gate
