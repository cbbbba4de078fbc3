#include "gate/runs/departures.h"

#include <algorithm>
#include <set>

#include "gate/runs/test_identity.h"
#include "gate/verdict/pairing.h"

namespace specgate::inline gate {
namespace {

bool has_same_parameters(const TestInstance& heir, const TestInstance& old) {
    return heir.parameters == old.parameters;
}

bool is_any_row(const TestInstance& /*heir*/, const TestInstance& /*old*/) {
    return true;
}

class Departures {
public:
    explicit Departures(BothSides& sides) : base_(sides.base.results), head_(sides.head.results) {
        for (const CheckPair& pair : pair_checks(sides.base, sides.head)) {
            if (pair.base == nullptr || pair.head == nullptr) {
                unpaired_.insert(pair.base == nullptr ? pair.head : pair.base);
            }
        }
    }

    void explain(const DepartedTest& test) {
        std::vector<TestInstance> missing = instances_of(test.before, base_);
        std::erase_if(missing, [&](const TestInstance& old) {
            return !unpaired_.contains(&base_[old.index]);
        });
        if (missing.empty()) {
            return;
        }
        std::vector<TestInstance> heirs;
        for (const TestName& successor : test.successors) {
            std::ranges::move(instances_of(successor, head_), std::back_inserter(heirs));
        }
        for (const TestInstance& old : missing) {
            if (test.went_with_its_code) {
                retire(base_[old.index], "went with the code that it tested");
            } else if (!rename(old, heirs, has_same_parameters)) {
                hand_over(old, heirs);
            }
        }
        if (test.has_other_rows) {
            explain_rows(missing, heirs, test.retired_rows);
        }
    }

private:
    static void retire(Result& result, std::string why) {
        result.is_retired = true;
        result.note = std::move(why);
    }

    // Each new case of a table takes the place of one that is missing.
    void explain_rows(const std::vector<TestInstance>& missing,
                      const std::vector<TestInstance>& heirs, size_t retired_rows) {
        for (const TestInstance& old : missing) {
            const Result& result = base_[old.index];
            const bool is_explained = result.is_retired || !unpaired_.contains(&result);
            if (!is_explained && !rename(old, heirs, is_any_row) && retired_rows > 0) {
                --retired_rows;
                retire(base_[old.index], "went with the code that it tested");
            }
        }
    }

    bool rename(const TestInstance& old, const std::vector<TestInstance>& heirs,
                bool (*may_succeed)(const TestInstance& heir, const TestInstance& old)) {
        for (const TestInstance& heir : heirs) {
            if (may_succeed(heir, old) && unpaired_.erase(&head_[heir.index]) > 0) {
                unpaired_.erase(&base_[old.index]);
                head_[heir.index].former_id = base_[old.index].id;
                return true;
            }
        }
        return false;
    }

    // The test was split, merged or given parameters. A case that is dropped on the way stays lost.
    void hand_over(const TestInstance& old, const std::vector<TestInstance>& heirs) {
        for (const TestInstance& heir : heirs) {
            const bool may_hold_it = old.parameters.empty() || heir.parameters.empty() ||
                                     heir.parameters == old.parameters;
            if (may_hold_it && head_[heir.index].status != Status::skipped) {
                retire(base_[old.index], "lives on in " + head_[heir.index].id);
                return;
            }
        }
    }

    std::vector<Result>& base_;
    std::vector<Result>& head_;
    std::set<const Result*> unpaired_;  // Of both sides.
};

}  // namespace

std::vector<DepartedTest> departed_tests_in(const LooseningReport& report, const Policy& policy) {
    std::vector<DepartedTest> departed = report.departed_tests;
    for (DepartedTest& test : departed) {
        const auto covers = [&](const Loosening& loosening) {
            return loosening.kind == Kind::test_deleted &&
                   excuse_for(loosening, policy) == "spec" &&
                   loosening.position.file == test.before.file &&
                   loosening.test == test.before.name;
        };
        test.went_with_its_code =
            test.went_with_its_code || std::ranges::any_of(report.loosenings, covers);
    }
    return departed;
}

void explain_departures(const std::vector<DepartedTest>& departed, BothSides& sides) {
    if (departed.empty()) {
        return;
    }
    Departures departures(sides);
    for (const DepartedTest& test : departed) {
        departures.explain(test);
    }
}

}  // namespace specgate::inline gate
