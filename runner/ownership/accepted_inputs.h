// What a run has learned of the bodies that each operation accepts.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "contracts/cases/adjustments.h"
#include "runner/calls/calls.h"

namespace specgate::inline runner {

// Whether a new resource gets the switches that ask for something in it, such as `auto_init`.
enum class Filling { bare, filled };

class AcceptedInputs {
public:
    explicit AcceptedInputs(const ContractSuite& suite) : suite_(suite) {}

    // Takes note of how a valid write was answered.
    void note(const Case& test_case, const Answer& answer);

    // True only once for such parents: when the operation has refused a body, and may have refused
    // the usual one.
    bool begins_search(const Operation& operation, Filling parents);

    // If a search finds nothing, a body that has worked in some case is used instead.
    void end_search(const Operation& operation, Adjustments found);

    // What makes the usual body acceptable. Empty if it is, or if nothing is known to.
    const Adjustments& adjustments_of(const Operation& operation) const;

    // The inputs with those adjustments, in which names are the owner's alone.
    Inputs adjusted(const Operation& operation, Inputs inputs, const std::string& owner,
                    const PlaceFilter& stays) const;

    bool has_succeeded(const Operation& operation) const;

private:
    struct Lesson {
        bool has_succeeded = false;
        bool has_refused = false;
        std::set<Filling> searches;
        std::optional<Adjustments> found;
        Adjustments of_a_case;  // The first that succeeded with other members than the usual.
    };

    const ContractSuite& suite_;
    std::map<const Operation*, Lesson> lessons_;
};

}  // namespace specgate::inline runner
