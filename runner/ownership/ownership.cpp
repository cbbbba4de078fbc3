#include "runner/ownership/ownership.h"

#include <algorithm>
#include <vector>

#include "runner/calls/looks.h"

namespace specgate::inline runner {
namespace {

// If no key of so many answers has led anywhere, none is going to.
constexpr int max_failed_searches = 2;

}  // namespace

// A row's id may be another record's name, so a read that shows another record confirms nothing.
Ownership::Finding Ownership::confirm(const ResourceKind& resource, const Made& made,
                                      std::vector<Key> keys) {
    Experience& experience = experiences_[{made.call.operation, &resource}];
    std::stable_partition(keys.begin(), keys.end(),
                          [&](const Key& key) { return recipe_of(key) == experience.recipe; });
    if (!experience.recipe && experience.failures >= max_failed_searches) {
        keys.resize(1);
    }
    const bool is_creation = !is_safe_method(made.call.operation->method);
    const Operation* reader =
        resource.reader != nullptr || keys.size() == 1 ? resource.reader : resource.inner_reader;
    Finding likeliest{keys.front()};
    for (const Key& key : keys) {
        const std::optional<Answer> read = read_by_key(caller_, reader, key, made.request);
        if (!read || read->status() == 0 || read->status() == 429) {
            return likeliest;
        }
        if (!is_success(read->status())) {
            continue;
        }
        const Agreement agreement =
            is_creation && reader == resource.reader
                ? compare_identities(made.call, made.request.marks, read->call())
                : Agreement::unknown;
        if (agreement != Agreement::other) {
            experience.recipe = recipe_of(key);
            return {key, agreement};
        }
        likeliest.agreement = &key == &keys.front() ? agreement : likeliest.agreement;
    }
    ++experience.failures;
    return likeliest;
}

std::optional<Key> Ownership::key_of(const ResourceKind& resource, Made& made) {
    // No read can confirm a key for "/club/{club}/join", but one has for "/clubs/{club}".
    if (made.own != nullptr && resource.reader == nullptr && made.own->key == resource.key &&
        made.own->qualifiers == resource.qualifiers) {
        return made.key;
    }
    const auto [entry, is_new] = made.found_keys.try_emplace(&resource);
    if (const std::vector<Key> keys =
            is_new ? propose_keys(resource, made.call) : std::vector<Key>();
        !keys.empty()) {
        entry->second = keys.size() == 1 ? keys.front() : confirm(resource, made, keys).key;
    }
    return entry->second;
}

// A key that is only guessed needs a read that shows our record, unless we chose that key.
void Ownership::settle_product(const ResourceKind& product, Made& made) {
    std::vector<Key> keys = propose_keys(product, made.call);
    if (keys.empty()) {
        return;
    }
    const Finding found = confirm(product, made, std::move(keys));
    made.found_keys[&product] = found.key;
    const auto holds_key = [&](const Place& place) {
        return *find_value(made.call.inputs, place) == found.key.id.value;
    };
    const bool is_guess = found.key.id.is_guess || product.is_creator_guessed;
    const bool is_sure = !is_guess || std::ranges::any_of(made.request.marks, holds_key);
    if (found.agreement == Agreement::same || (found.agreement == Agreement::unknown && is_sure)) {
        made.own = &product;
        made.key = found.key;
    }
}

void Ownership::settle(Made& made) {
    const Operation& operation = *made.call.operation;
    const Resources& resources = caller_.suite().resources();
    if (!made.request.is_new || operation.method == "DELETE") {
        return;
    }
    if (const ResourceKind* subject = resources.subject_of(operation)) {
        // An update of a key that nobody had may have created it.
        const std::optional<Place> place = resources.id_place_of(operation);
        if (place && !subject->key.empty()) {
            made.own = subject;
            made.key.id.value = *find_value(made.call.inputs, *place);
        }
    } else if (const ResourceKind* product = resources.product_of(operation)) {
        settle_product(*product, made);
    }
}

}  // namespace specgate::inline runner
