// Inputs that hold the ids of real resources, with the commands that would make those again.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "contracts/resources/keys.h"
#include "contracts/values/own_values.h"

namespace specgate::inline runner {

struct Made;

// A value of an answer, and the shell variable that keeps it.
struct Capture {
    std::string variable;
    Extract extract;
};

// A command that makes something which a request needs.
struct Step {
    const Made* made = nullptr;
    std::string curl;
    std::vector<Capture> captures;
};

struct Prepared {
    const Operation* operation = nullptr;
    Inputs inputs;
    Inputs shown;  // With a placeholder for each id that the service chose, so reports are stable.
    std::vector<Step> steps;
    std::vector<Place> bound;  // Where the ids of real resources are.
    std::vector<Place> marks;  // Where the values are that only the tests would send.

    Made* subject = nullptr;       // What made the resource that the request acts on.
    std::string lack;              // Why there is no subject, where there could have been one.
    std::string hold;              // The note of the creator that is held back, if that is why.
    std::optional<Place> new_key;  // Where it may rename its subject, to a key that nobody has.
    bool is_new = false;           // What it writes is shown not to have been there.
    bool is_diverted = false;      // It goes to a key that nobody has, in place of the one it had.

    Prepared(const Operation& called, const Inputs& values)
        : operation(&called), inputs(values), shown(values) {}

    void set(const Place& place, const Json& value);

    // Sets a value that only the tests would send: this one, or else one of the owner's, if the
    // schema leaves room for any.
    void mark(const Place& place, const Json& value);
    void mark_anew(const Place& place, const std::string& owner);
    bool is_marked(const Place& place) const;

    // Whether the input holds the key of a resource that the run has made, under the same parents.
    bool names_own(const Mention& mention) const;

    // The same for that key of what `made` has made, whichever kind the place is meant for.
    bool holds_key_of(const Made& made, const Place& place, const Key& key) const;

    // Puts in a value that came from `made`, under a variable of that name. Returns whether it
    // fits.
    bool take(const Place& place, const Made& made, const Extract& extract,
              const std::string& name);

    // The same for a whole key, whose qualifiers go into the path before the place, unless they
    // stay.
    bool take(const Place& place, const Made& made, const Key& key, const std::string& name,
              const PlaceFilter& stays = {});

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
    Interaction call;
    std::string curl;
    const ResourceKind* own = nullptr;  // What it is shown to have made, which the run may change.
    Key key;                            // Of that.
    bool is_deleted = false;
    std::map<const ResourceKind*, std::optional<Key>> found_keys;  // Of what it made or listed.
};

}  // namespace specgate::inline runner
