// Finds out by reads which key names what a call has made or listed, and whether the run may change
// and delete that resource.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "contracts/resources/identity.h"
#include "runner/calls/calls.h"

namespace specgate::inline runner {

class Ownership {
public:
    explicit Ownership(const Caller& caller) : caller_(caller) {}

    // Sets `own` and `key` if the resource is shown to be new, and the key to be that resource's.
    void settle(Made& made);

    // The key that a read confirms, or else the likeliest.
    std::optional<Key> key_of(const ResourceKind& resource, Made& made);

private:
    struct Finding {
        Key key;
        Agreement agreement = Agreement::unknown;  // Of a read by it with the creation.
    };

    // What has come of the keys that were proposed for one operation's answers.
    struct Experience {
        std::optional<std::string> recipe;  // Of the last that a read has confirmed.
        int failures = 0;
    };

    Finding confirm(const ResourceKind& resource, const Made& made, std::vector<Key> keys);
    void settle_product(const ResourceKind& product, Made& made);

    const Caller& caller_;
    std::map<std::pair<const Operation*, const ResourceKind*>, Experience> experiences_;
};

}  // namespace specgate::inline runner
