// An item's fields: from what a client sends, and into the replies that show them.
#pragma once

#include <optional>

#include "mocks/answers/composer.h"
#include "mocks/requests/call.h"
#include "mocks/state/roles.h"
#include "mocks/state/shapes.h"
#include "mocks/state/store.h"

namespace specgate::mocks {

// The schemas of an item as its reader, else its lister, else its creator shows it.
Conjunction schemas_of(const Kind& kind);

// What a client has sent, without its envelope and without readOnly or writeOnly properties.
struct Submission {
    Json fields;
    Conjunction schemas;
};
Submission read_submission(const RoutedRequest& call, const Kind& kind);

// What a service would add to a new item: the properties that a client cannot send.
Json made_up_fields(const Kind& kind, const Submission& sent, const Reply& creation,
                    const SampleRules& rules);

// What the client may send is as it was sent, or has its default; the rest stays.
Json replaced(const Json& fields, const Submission& sent);

// By JSON Patch or Merge Patch; under any other media type, null is a value. Throws a Refusal.
Json patched(const Json& fields, const Submission& sent, const RoutedRequest& call);

// The item as the schemas have it. Nothing if it cannot be made to fit.
std::optional<Json> view_of(const Item& item, const Kind& kind, const Conjunction& schemas,
                            const Composer& composer);

// Where it cannot be made to fit, the reply stays as it is, which is valid too.
void show_item(const Item& item, const Kind& kind, const Composer& composer, Reply& reply);

}  // namespace specgate::mocks
