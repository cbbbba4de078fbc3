#include "mocks/answers/named_examples.h"

#include "contracts/messages/read_examples.h"
#include "mocks/requests/statuses.h"
#include "specs/schemas/values.h"

namespace specgate::mocks {
namespace {

struct Tally {
    int matches = 0;
    bool is_contradicted = false;
};
using Tallies = std::map<std::string, Tally>;

// The owner is a parameter or a content. `sent` is null for an absent input.
template <typename Owner>
void compare(const Owner& owner, const Json* sent, Tallies& tallies) {
    for (const Example& example : owner.examples) {
        if (example.name.empty()) {
            continue;
        }
        const bool matches =
            sent != nullptr &&
            (same_value(*example.value, *sent) ||
             same_value(read_example(*example.value, owner, Direction::request).value, *sent));
        Tally& tally = tallies[example.name];
        tally.matches += matches ? 1 : 0;
        tally.is_contradicted = tally.is_contradicted || !matches;
    }
}

}  // namespace

std::string find_named_example(const Operation& operation, const Inputs& inputs) {
    Tallies tallies;
    for (const Parameter& parameter : operation.parameters) {
        const auto sent = inputs.parameters.find(&parameter);
        compare(parameter, sent == inputs.parameters.end() ? nullptr : &sent->second, tallies);
    }
    if (inputs.content != nullptr) {
        compare(*inputs.content, &inputs.body, tallies);
    }
    std::string best;
    int most = 0;
    for (const auto& [name, tally] : tallies) {
        if (!tally.is_contradicted && tally.matches > most &&
            status_of_example(operation, name) != 0) {
            best = name;
            most = tally.matches;
        }
    }
    return best;
}

}  // namespace specgate::mocks
