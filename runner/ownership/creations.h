// Sends POSTs to collections, and finds out whether they make a record or may find one.
//
// A status does not tell: a find-or-create may answer 201. So an operation's first success is sent
// again. If that makes a second record, or is refused, the operation adds. If it gives the same
// record, the operation finds; it then gets only names that nobody else would choose.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "contracts/resources/identity.h"
#include "runner/ownership/loans.h"

namespace specgate::inline runner {

class OwnResources;

class Creations {
public:
    Creations(const Caller& caller, const WriteKey& key, OwnResources& own, Loans& loans)
        : caller_(caller), key_(key), own_(own), loans_(loans) {}

    // The answer's request says whether it `is_new`. Throws HeldBack.
    Answer send(const Case& test_case, Prepared request);

private:
    // What an operation does with a request that has a certain input.
    enum class Habit {
        untried,
        unknown,  // It refused a value of the tests' own, and has not succeeded with another yet.
        adds,
        finds_by_name,  // Values of the tests' own keep it from other records.
        finds,
    };

    struct Lesson {
        Habit habit = Habit::unknown;
        std::vector<Place> telling;  // The inputs whose habit is finds_by_name instead.
    };

    struct NamedInputs {
        const Operation* operation = nullptr;
        Inputs inputs;
        std::vector<NameInput> names;
    };

    std::optional<Answer> read_list(const Prepared& request) const;
    static bool is_whole(const std::optional<Answer>& list);
    bool has_made_new(const Answer& answer, const std::optional<Answer>& list);

    // In creation_names.cpp.
    void avoid_taken_keys(const Case& test_case, Prepared& request) const;
    void take_own_names(const Case& test_case, Prepared& request);
    void refuse_to_overwrite(const Prepared& request, const std::optional<Answer>& list);
    bool may_hit_unlisted(const Prepared& request, const NameInput& name);

    // In creation_habits.cpp.
    std::vector<NameInput> names_of(const Prepared& request) const;
    Habit& habit(const Prepared& request, const Place& place);
    bool surely_adds(const Prepared& request);
    std::optional<Inputs> plan_trial(const Prepared& request);
    void try_own_names(const Prepared& request);
    void learn_from(const Case& test_case, const Answer& answer);
    Lesson repeat(const Case& test_case, const Answer& answer);
    std::vector<Place> find_telling_names(const Case& test_case, const Answer& answer);
    bool makes_another(const Answer& first, Answer next);

    const Caller& caller_;
    const WriteKey& key_;
    OwnResources& own_;
    Loans& loans_;
    // By the name of an input. The empty name stands for any request.
    std::map<std::pair<const Operation*, std::string>, Habit> habits_;
    std::set<const Operation*> overwriters_;  // Each has changed a listed record.

    mutable NamedInputs named_;  // The last that names_of() saw; one sending asks it many times.
};

}  // namespace specgate::inline runner
