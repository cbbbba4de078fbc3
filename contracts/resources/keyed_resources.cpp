// Creators that the path's last key gives away: a POST to a key that the client chooses, and the
// creator of what a second path looks up by another key.
#include "contracts/http/names.h"
#include "contracts/resources/path_parts.h"
#include "contracts/resources/resources.h"
#include "support/words.h"

namespace specgate::inline contracts {

bool is_made_at_its_key(const ResourceKind& resource) {
    const Operation* creator = resource.creator;
    return creator != nullptr &&
           (creator->method == "PUT" || shape_key(creator->path) == shape_key(resource.item_path));
}

// POST /pets/{name} makes a pet of that name. If it answers 201 and no PUT is beside it, it is a
// better creator than POST /pets, which may make many at once.
void Resources::add_creator_at_key(ResourceKind& resource) const {
    const Operation* post = find("POST", resource.item_path);
    if (post == nullptr || resource.key.empty() || names_an_id(resource.key) ||
        !resource.expression.empty() || !resource.qualifiers.empty()) {
        return;
    }
    if (documents(*post, "201") && find("PUT", resource.item_path) == nullptr) {
        resource.creator = post;
    } else if (resource.creator == nullptr && resource.deleter != nullptr &&
               !documents(*post, "404")) {
        resource.creator = post;
        resource.is_creator_guessed = true;
    }
}

// "/pets/name/{name}" and "/pets/by-uid/{petUid}" lead to what POST /pets makes.
void Resources::add_creator_of_lookup(ResourceKind& resource) const {
    const std::vector<std::string> label = split_words(resource.collection);
    const std::vector<std::string> key = split_words(resource.key);
    if (resource.creator != nullptr || label.empty() || key.empty() || label.back() != key.back() ||
        !(names_an_id(key.back()) || names_an_identity(key.back()))) {
        return;
    }
    const std::string collection = parent_path(resource.item_path, 2);
    if (collection.ends_with('}')) {
        return;
    }
    resource.noun.clear();
    resource.creator = find("POST", collection);
    resource.is_creator_guessed = resource.creator != nullptr;
    resource.lister = resource.lister != nullptr ? resource.lister : find("GET", collection);
}

}  // namespace specgate::inline contracts
