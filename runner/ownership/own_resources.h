// Makes the resources that cases name, knows which are the run's own, and deletes those afterwards.
#pragma once

#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "runner/ownership/guard.h"

namespace specgate::inline runner {

// What a PUT that can also create is to do.
enum class PutMode { create, update };

class OwnResources {
public:
    explicit OwnResources(const Caller& caller)
        : caller_(caller), resources_(caller.suite().resources()), guard_(caller, *this) {}

    // Gives each id among the inputs a real resource, unless it `stays`. Where none can be had,
    // the id is left as it is. A list gets something to show.
    Prepared prepare(Prepared request, const PlaceFilter& stays, PutMode put = PutMode::create);

    // A creation whose parents and other resources are not those of the case at hand.
    Prepared prepare_apart(const Operation& creator, const Inputs& inputs,
                           const std::string& owner);

    // Sends a request through the guard, and takes note of what it has made. Throws HeldBack.
    Answer send(const Case& test_case, Prepared request);

    // The same for a request that serves another check. What is wrong with the answer is kept.
    Answer assist(const Case& errand, Prepared request);

    // Whether a request of the guard's own succeeds. What it makes is deleted at once.
    bool tries(const Case& trial, Prepared request);

    // Takes note of what a request has made or deleted. Null unless it succeeded.
    Made* adopt(const Answer& answer);

    // Undoes what has been written to data that is not the run's own. Returns a violation for each
    // thing that stays changed, and warns of it.
    std::vector<Violation> put_back();

    // The request by which `operation` reads or deletes the resource with that id.
    std::optional<Prepared> address(const Operation& operation, const Made& made,
                                    const ResourceKind& resource, const Extract& id) const;

    // From now on, new resources are made, with names that are this owner's alone.
    void turn_to(const std::string& owner);

    // Deletes all that was made, the latest first.
    void clear();

    // How many the service would not delete.
    int leftovers() const { return leftovers_; }

private:
    struct Supply {
        Made* made = nullptr;
        std::string lack;
        std::string hold;
    };

    void bind(Prepared& request, const Mention& mention, const PlaceFilter& stays);
    const Operation* supplier_for(const Prepared& request, const Mention& mention) const;
    void give_new_key(Prepared& request, const std::vector<Mention>& mentions,
                      const PlaceFilter& stays);
    void furnish(Prepared& request);
    Supply obtain(const Operation& supplier, const std::string& role);
    Supply make(const Operation& supplier, const std::string& role);
    Prepared prepare_creation(const Operation& creator, const Inputs& inputs,
                              const std::string& role);
    void remove(const Made& made);
    void remove_all_but(size_t count);

    const Caller& caller_;
    const Resources& resources_;
    Guard guard_;
    std::recursive_mutex mutex_;
    std::list<Made> made_;
    std::map<std::pair<const Operation*, std::string>, Supply> in_use_;  // By supplier and role.
    std::string owner_;
    int leftovers_ = 0;
};

}  // namespace specgate::inline runner
