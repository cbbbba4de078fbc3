#include "gate/verdict/pairing.h"

#include <algorithm>
#include <utility>

#include "gate/verdict/namesake_keys.h"
#include "runner/records/namesakes.h"
#include "specs/model/api.h"
#include "support/pair_by_key.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

std::string id_key(const Result& result) {
    return result.id;
}

std::string former_id_key(const Result& result) {
    return result.former_id;
}

// One side's id may be whole where the other's has a word hidden as a secret.
std::string exact_name_key(const Result& result) {
    const std::uint64_t digest =
        result.name_digest != 0 ? result.name_digest : digest_of_name(bare_id(result), "");
    return result.is_suite_test || result.name_digest != 0
               ? result.source + '\n' + std::to_string(digest)
               : "";
}

std::string namesake_key(const Result& result) {
    return result.occurrence.count == 0 ? ""
                                        : result.source + '\n' + std::string(shared_name(result));
}

// A test without namesakes on its own side may have some on the other.
std::string exact_namesake_key(const Result& result) {
    return result.is_suite_test ? join({result.source, std::string(shared_name(result)),
                                        std::to_string(result.name_digest)},
                                       "\n")
                                : "";
}

// Two suites may each have a test of one name.
std::string own_id_key(const Result& result) {
    return result.is_suite_test ? result.source + '\n' + std::string(bare_id(result)) : result.id;
}

std::string shape_key(const Result& result) {
    const std::string operation = result.source + '\n' + shape_of(result.operation);
    if (result.is_suite_test) {
        return operation + std::string(shared_name(result));
    }
    if (!result.case_name.empty()) {
        return operation + " :: " + result.case_name;
    }
    return operation +
           result.id.substr(result.id.starts_with(result.operation) ? result.operation.size() : 0);
}

class Pairing {
public:
    Pairing(const RunRecord& base, const RunRecord& head)
        : head_(head.results), unpaired_(sorted_by_id(base.results)) {
        pairs_.reserve(head.results.size());
        for (const Result& result : head.results) {
            pairs_.push_back({.head = &result});
        }
    }

    void match(const PairingKey& head_key, const PairingKey& base_key) {
        if (unpaired_.empty()) {
            return;
        }
        const auto key_of_pair = [&](const CheckPair& pair) { return head_key(*pair.head); };
        pair_by_key(pairs_, &CheckPair::base, unpaired_, key_of_pair, base_key);
    }

    std::vector<CheckPair> finish() {
        match_unchanged();
        match_namesakes(exact_namesake_key);
        match(exact_name_key, exact_name_key);
        match_namesakes(namesake_key);
        match(own_id_key, own_id_key);
        match(shape_key, shape_key);
        for (const Result* result : unpaired_) {
            pairs_.push_back({.base = result});
        }
        return std::move(pairs_);
    }

private:
    void match_namesakes(const PairingKey& name_key) {
        const auto has_namesakes = [](const Result& result) { return result.occurrence.count > 0; };
        if (std::ranges::any_of(head_, has_namesakes) ||
            std::ranges::any_of(unpaired_,
                                [&](const Result* base) { return has_namesakes(*base); })) {
            for (const PairingKey& key : namesake_keys(name_key)) {
                match(key, key);
            }
        }
    }

    // Nearly all of a large run. Walking two sorted lists stays in the cache, as hashing does not.
    void match_unchanged() {
        auto base = unpaired_.begin();
        for (const Result* result : sorted_by_id(head_)) {
            const Result& head = *result;
            CheckPair& pair = pairs_[static_cast<size_t>(result - head_.data())];
            while (base != unpaired_.end() && (*base)->id < head.id) {
                ++base;
            }
            if (pair.base == nullptr && base != unpaired_.end() && (*base)->id == head.id &&
                (*base)->source == head.source && (*base)->name_digest == head.name_digest &&
                (*base)->occurrence.count == 0 && head.occurrence.count == 0) {
                pair.base = std::exchange(*base++, nullptr);
            }
        }
        std::erase(unpaired_, nullptr);
    }

    const std::vector<Result>& head_;
    std::vector<CheckPair> pairs_;
    std::vector<const Result*> unpaired_;  // Of base, sorted by id.
};

}  // namespace

std::vector<CheckPair> pair_checks(const RunRecord& base, const RunRecord& head) {
    // A former id comes first, since another check may have taken it over.
    Pairing pairing(base, head);
    pairing.match(former_id_key, id_key);
    return pairing.finish();
}

std::string shape_at_base(const Result& result) {
    const bool is_renamed = !result.case_name.empty() && !result.former_id.empty();
    return shape_of(is_renamed ? result.former_id.substr(0, result.former_id.find(" :: "))
                               : result.operation);
}

std::vector<CheckPair> pair_attempts(const RunRecord& first, const RunRecord& again) {
    return Pairing(first, again).finish();
}

}  // namespace specgate::inline gate
