#include "gate/verdict/false_removals.h"

#include <algorithm>

namespace specgate::inline gate {

void withdraw_false_cover(const std::vector<FalseRemoval>& found, Verdict& verdict) {
    for (const FalseRemoval& untrue : found) {
        for (Loosening& loosening : verdict.loosenings) {
            Cover& cover = loosening.cover;
            if (cover.covered && std::ranges::count(cover.removals, untrue.removal) > 0) {
                cover = {.sentence = untrue.sentence};
            }
        }
        for (ChangedBehaviour& behaviour : verdict.changed_behaviour) {
            const auto rests_on_it = [&](const SpecAccount& account) {
                return account.operation == untrue.removal.operation;
            };
            if (std::erase_if(behaviour.accounts, rests_on_it) > 0) {
                behaviour.edit.reason = untrue.sentence;
            }
        }
    }
}

}  // namespace specgate::inline gate
