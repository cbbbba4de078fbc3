#include "specs/diff/prose.h"

#include <algorithm>
#include <unordered_set>

#include <nlohmann/json.hpp>

#include "specs/documents/document.h"

namespace specgate::inline specs {
namespace {

using Hashes = std::unordered_set<size_t>;

bool is_prose(const std::string& key, const Json& value) {
    return key == "example" || key == "externalDocs" || key == "info" || key == "tags" ||
           (value.is_string() && (key == "description" || key == "summary" || key == "title"));
}

// The keys of these are names that the spec's author chose.
bool holds_names(const std::string& key) {
    return key == "properties" || key == "schemas" || key == "definitions" || key == "headers";
}

void gather(const Json& value, const std::string& own_key, Hashes& hashes) {
    const bool has_keywords = value.is_object() && !holds_names(own_key);
    for (auto member = value.begin(); member != value.end(); ++member) {
        static const std::string no_key;
        const std::string& key = has_keywords ? member.key() : no_key;
        if (own_key == "examples" || is_prose(key, *member)) {
            hashes.insert(std::hash<Json>()(*member));
        } else if (member->is_structured()) {
            gather(*member, key, hashes);
        }
    }
}

Hashes prose_of(const Api& api) {
    Hashes hashes;
    for (const Document* document : api.documents) {
        gather(document->root().value(), "", hashes);
    }
    return hashes;
}

}  // namespace

size_t count_prose_changes(const Api& before, const Api& after) {
    const Hashes old_prose = prose_of(before);
    const Hashes new_prose = prose_of(after);
    const auto kept = static_cast<size_t>(
        std::ranges::count_if(old_prose, [&](size_t hash) { return new_prose.contains(hash); }));
    return std::max(old_prose.size(), new_prose.size()) - kept;
}

}  // namespace specgate::inline specs
