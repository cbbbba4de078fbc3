#include "loosening/finding/causes.h"

#include <map>
#include <string>
#include <tuple>
#include <utility>

namespace specgate::inline loosening {
namespace {

using RemovalCause = std::tuple<std::string, Kind, std::string, std::string>;

bool is_open_removal(const Loosening& loosening) {
    const bool is_removal = loosening.kind == Kind::test_deleted ||
                            loosening.kind == Kind::assertion_removed ||
                            loosening.kind == Kind::table_row_removed;
    return is_removal && loosening.after.empty() && !loosening.cover.covered &&
           loosening.excuse.empty();
}

RemovalCause cause_of(const Loosening& loosening) {
    return {loosening.position.file, loosening.kind,
            loosening.kind == Kind::test_deleted ? "" : loosening.test, loosening.cover.sentence};
}

}  // namespace

void gather_by_cause(std::vector<Loosening>& loosenings) {
    std::vector<Loosening> gathered;
    std::map<RemovalCause, size_t> firsts;
    for (Loosening& loosening : loosenings) {
        const size_t index =
            is_open_removal(loosening)
                ? firsts.emplace(cause_of(loosening), gathered.size()).first->second
                : gathered.size();
        if (index == gathered.size()) {
            gathered.push_back(std::move(loosening));
            continue;
        }
        Loosening& first = gathered[index];
        first.further_losses.push_back({loosening.position.line, std::move(loosening.before)});
        first.extent += loosening.extent;
    }
    loosenings = std::move(gathered);
}

}  // namespace specgate::inline loosening
