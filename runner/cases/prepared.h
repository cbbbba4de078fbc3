// Inputs that hold the ids of real resources, with the commands that would make those again.
#pragma once

#include <string>
#include <vector>

#include "contracts/state/creation.h"
#include "contracts/values/own_values.h"

namespace specgate {

struct Made;

struct Step {
    const Made* made = nullptr;
    std::string line;
    std::string variable;  // The one that it sets, if any.
    std::string source;    // Where in the response that comes from.
};

struct Prepared {
    const Operation* operation = nullptr;
    Inputs inputs;
    Inputs shown;  // With a placeholder for each id that the service chose, so reports are stable.
    std::vector<Step> steps;
    std::vector<Place> bound;  // Where the ids of real resources are.

    Made* subject = nullptr;   // What made the resource that the request acts on.
    bool has_new_key = false;  // It is a PUT to an id that no one else has.
    std::string lack;          // Why there is no subject, where there could have been one.

    Prepared(const Operation& called, const Inputs& values)
        : operation(&called), inputs(values), shown(values) {}

    void set(const Place& place, const Json& value);

    // Puts in a value that came from `made`, under a variable of that name. Returns whether it
    // fits.
    bool take(const Place& place, const Made& made, const Extract& extract,
              const std::string& name);

    // Takes over the path's values, as far as the two paths agree, except for those that stay.
    void follow(const Prepared& other, const PlaceFilter& stays = {});

    // Adds the commands that repeat `made`, unless they are there.
    Step& add_step(const Made& made);

    // The steps, and then `line`.
    std::string script(const std::string& line) const;

private:
    Step& merge(const Step& step);
};

// A successful call whose outcome others may use.
struct Made {
    Prepared request;
    Call call;
    std::string curl;
    bool is_own = false;  // It brought a resource into being, which the run may delete.
    bool is_deleted = false;
};

}  // namespace specgate
