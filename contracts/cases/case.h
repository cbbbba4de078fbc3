// One thing to try on an operation, under a name that survives unrelated edits of the spec.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "contracts/checks/expectation.h"
#include "contracts/http/credentials.h"
#include "contracts/http/inputs.h"

namespace specgate::inline contracts {

struct ResourceKind;

using SharedInputs = std::shared_ptr<const Inputs>;

// What is done to the body once it is written.
enum class Damage { none, media_type, syntax };

enum class Plot { create, update, remove, link };

// Two requests, of which the second shows what the first did. Either may be the case's own.
struct Story {
    Plot plot = Plot::create;
    const Operation* first = nullptr;
    const Operation* second = nullptr;
    Inputs first_inputs;
    const ResourceKind* resource = nullptr;  // Null where the second request lists a collection.
    const Link* link = nullptr;
    std::optional<Inputs> prelude;  // An earlier update, so that there is something to lose.
};

// A valid request that differs from a case's in the one thing that the case is about.
struct Control {
    SharedInputs inputs;
    std::string addition;  // The optional input that it adds, where that is the difference.
};

struct Case {
    const Operation* operation = nullptr;
    std::string name;  // "limit above maximum"
    Expectation expectation;

    Inputs inputs;
    Damage damage = Damage::none;
    CredentialUse credentials;
    std::optional<HttpRequest> request;  // Before it has credentials, and ids of our own resources.
    std::optional<Error> obstacle;       // Why there is no request.

    std::optional<Place> tested;  // The value that the case is about.
    std::vector<Place> written;   // Ids that the spec's example asks for.
    // It asks whether these very inputs are enough, so it takes nothing that a run has learned.
    bool is_sent_as_is = false;
    std::vector<Control> controls;
    std::optional<Story> story;

    // Of a write's inputs before they got invented names of their own; otherwise 0.
    std::uint64_t inputs_digest = 0;
};

std::uint64_t digest_of(const Inputs& inputs);

// "GET /pets :: all inputs"
std::string id_of(const Case& test_case);

// With its position. Empty if the case has none.
std::string describe_obstacle(const Case& test_case);

// Apart from making the resources that it names.
bool only_reads(const Case& test_case);

// Builds and damages the request. Throws an Error if the inputs cannot be written as HTTP.
HttpRequest build_request(const Operation& operation, const Inputs& inputs, Damage damage);

// Whether the request, read back from its bytes, is as valid or invalid as the case means it to be.
bool is_as_meant(const Case& test_case, const HttpRequest& request);

}  // namespace specgate::inline contracts
