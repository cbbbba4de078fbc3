// What names add to the resources that the paths show: keys of several segments, creators at
// another path, and kinds that take the keys of another.
#include <algorithm>
#include <set>

#include "contracts/http/names.h"
#include "contracts/resources/path_parts.h"
#include "contracts/resources/resources.h"
#include "contracts/resources/verbs.h"
#include "specs/schemas/children.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline contracts {
namespace {

size_t count_parameters(const std::string& path) {
    return static_cast<size_t>(std::ranges::count(path, '{'));
}

// Whether no other resource's key leads to it.
bool is_outermost(const ResourceKind& resource) {
    return count_parameters(resource.item_path) == resource.qualifiers.size() + 1;
}

// The noun that the key's name holds: "user" for {user}, {userId} and {username}. Empty for {id}.
std::string noun_in_key(const std::string& key) {
    std::vector<std::string> words = split_words(key);
    if (words.empty()) {
        return "";
    }
    std::string& last = words.back();
    if (names_an_id(last) || last == "name" || last == "slug" || last == "key") {
        words.pop_back();
    } else if (last.ends_with("name")) {
        last.resize(last.size() - std::string_view("name").size());
    }
    return noun_of(join(words, "_"));
}

// "/albums/{owner}/{album}" is one album, whereas "/albums/{id}/{format}" is a view of one.
bool is_one_key(const std::vector<std::string>& parts, const std::string& noun,
                const Operation* post) {
    const std::set<std::string> members =
        post != nullptr ? body_names_of(*post) : std::set<std::string>();
    const auto is_sent = [&](const std::string& part) { return members.contains(part); };
    const auto names_item = [&](const std::string& part) {
        return noun_in_key(part).empty() || noun_in_key(part) == noun;
    };
    return std::none_of(parts.begin(), parts.end() - 1, names_item) &&
           (names_item(parts.back()) || std::ranges::all_of(parts, is_sent));
}

// How well the candidate's items fit below the resource's path. 0 if they do not.
size_t nearness(const ResourceKind& resource, const ResourceKind& candidate) {
    const std::string own = shape_key(resource.item_path);
    const std::string other = shape_key(candidate.item_path);
    const std::string shared(own.begin(), std::ranges::mismatch(own, other).in1);
    // "/books/{bookName}" is a second way to "/shelves/{id}/books/{bookName}".
    const bool has_its_key = is_outermost(resource) && !noun_in_key(resource.key).empty() &&
                             candidate.reader != nullptr &&
                             candidate.reader->path.ends_with("{" + resource.key + "}");
    if (is_outermost(candidate) || has_its_key) {
        return 1;
    }
    return contains(shared, "}") ? 1 + shared.size() : 0;
}

}  // namespace

void Resources::join_key_parts(ResourceKind& resource) {
    std::vector<std::string> parts = final_parameters(resource.item_path);
    if (parts.size() < 2 || resource.key.empty() || !resource.expression.empty()) {
        return;
    }
    const std::string collection = parent_path(resource.item_path, parts.size());
    const std::string noun = noun_of(last_segment(collection));
    const Operation* post = find("POST", collection);
    if (noun.empty() || contains(last_segment(collection), "{") || !is_one_key(parts, noun, post)) {
        return;
    }
    parts.pop_back();
    resource.qualifiers = parts;
    resource.noun = noun;
    resource.collection = last_segment(collection);
    forget_key_parts(resource, parts.size());
    const ResourceKind* first = find_item(parent_path(resource.item_path, parts.size()));
    if (first != nullptr && first->noun.empty()) {
        resource.lister = find("GET", collection);
    }
    if (first != nullptr && first->creator == nullptr && post != nullptr &&
        resource.creator == nullptr) {
        resource.creator = post;
        resource.is_creator_guessed = true;
    }
}

// The paths that end in the `count` parameters before the key name nothing, unless they are served.
void Resources::forget_key_parts(const ResourceKind& resource, size_t count) {
    for (size_t steps = 1; steps <= count; ++steps) {
        ResourceKind* part = find_item(parent_path(resource.item_path, steps));
        if (part == nullptr || part->deleter != nullptr || !part->expression.empty()) {
            continue;
        }
        const Schema* shown = part->reader != nullptr ? success_schema_of(*part->reader) : nullptr;
        if (part->reader == nullptr || any_has_type(schemas_at(shown, ""), Type::array)) {
            const bool is_made = by_creator_.contains(part->creator);
            *part = {.item_path = part->item_path,
                     .key = part->key,
                     .creator = is_made ? part->creator : nullptr,
                     .reader = part->reader};
        }
    }
}

// POST /me/albums makes what /albums/{id} names. Of several, the one with fewest parents is taken.
void Resources::add_distant_creator(ResourceKind& resource) const {
    if (resource.creator != nullptr || resource.noun.empty() || !is_outermost(resource)) {
        return;
    }
    const auto rank = [](const Operation* post) {
        return std::pair(count_parameters(post->path), post->path.size());
    };
    for (auto [entry, end] = posts_anywhere_.equal_range(resource.noun); entry != end; ++entry) {
        const Operation* post = entry->second;
        const bool creates = is_plural(last_segment(post->path)) && post->body &&
                             (documents(*post, 201) || !contains(post->path, "{"));
        if (creates && !by_creator_.contains(post) &&
            (resource.creator == nullptr || rank(post) < rank(resource.creator))) {
            resource.creator = post;
            resource.is_creator_guessed = true;
        }
    }
}

// POST /bands/{id}/albums makes one too, if it takes the same body. So that one can be deleted.
void Resources::add_like_creators(const ResourceKind& resource) {
    by_creator_.emplace(resource.creator, &resource);
    const std::set<std::string> members = body_names_of(*resource.creator);
    for (auto [entry, end] = posts_anywhere_.equal_range(resource.noun); entry != end; ++entry) {
        if (members.size() > 1 && body_names_of(*entry->second) == members) {
            by_creator_.emplace(entry->second, &resource);
        }
    }
}

const ResourceKind* Resources::find_source(const ResourceKind& resource,
                                           const std::string& noun) const {
    const auto namesakes = by_noun_.find(noun);
    if (namesakes == by_noun_.end()) {
        return nullptr;
    }
    const ResourceKind* best = nullptr;
    size_t best_nearness = 0;
    for (const auto& [path, candidate] : namesakes->second) {
        const bool is_posted =
            candidate->is_made_on_demand() && candidate->creator->method == "POST";
        const bool has_room =
            candidate->qualifiers.size() < final_parameters(resource.item_path).size();
        if (is_posted && has_room && nearness(resource, *candidate) > best_nearness) {
            best = candidate;
            best_nearness = nearness(resource, *candidate);
        }
    }
    return best;
}

void Resources::add_source(ResourceKind& resource) {
    const bool is_put = resource.creator != nullptr && resource.creator->method == "PUT";
    if (resource.key.empty() || resource.item_path.empty() || (resource.creator && !is_put)) {
        return;
    }
    const std::string named = noun_in_key(resource.key);
    resource.source = find_source(resource, named);
    if (resource.source == nullptr && names_a_counterpart(resource.key)) {
        const ResourceKind* outer = find_item(parent_path(resource.item_path, 2));
        const bool is_made = outer != nullptr && outer->is_made_on_demand();
        resource.source = is_made ? outer : (outer != nullptr ? outer->source : nullptr);
    }
    if (resource.source == nullptr && !is_put) {
        resource.source = find_source(resource, resource.noun);
    }
    if (resource.source == nullptr) {
        return;
    }
    // A PUT that makes such a thing itself needs no other's key.
    if (is_put && resource.source->noun == resource.noun && is_outermost(resource)) {
        resource.source = nullptr;
        return;
    }
    forget_key_parts(resource, resource.source->qualifiers.size());

    // PUT /teams/{id}/members/{username} makes a link, which its DELETE takes away again.
    const Operation* put = find("PUT", resource.item_path);
    if (resource.creator == nullptr && put != nullptr && resource.deleter != nullptr &&
        (resource.source->noun != resource.noun || !is_outermost(resource))) {
        resource.creator = put;
        resource.is_creator_guessed = true;
        by_creator_.emplace(put, &resource);
    }
}

void Resources::add_catalogue(ResourceKind& resource) const {
    const std::string named = noun_in_key(resource.key);
    const auto namesakes = by_noun_.find(named.empty() ? resource.noun : named);
    if (resource.key.empty() || !resource.qualifiers.empty() || namesakes == by_noun_.end()) {
        return;
    }
    for (const auto& [path, candidate] : namesakes->second) {
        const bool fits =
            candidate != &resource && candidate->lister != nullptr && count_parameters(path) == 1;
        if (fits && (!resource.catalogue || path.size() < resource.catalogue->item_path.size())) {
            resource.catalogue = candidate;
        }
    }
}

bool is_link(const ResourceKind& resource) {
    return resource.source != nullptr && resource.source->noun != resource.noun;
}

}  // namespace specgate::inline contracts
