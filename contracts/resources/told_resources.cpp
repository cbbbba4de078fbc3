// Where a read can get a key from, if no operation is known to make or list such a thing.
#include <map>
#include <set>
#include <string>
#include <vector>

#include "contracts/http/names.h"
#include "contracts/resources/path_parts.h"
#include "contracts/resources/resources.h"
#include "contracts/resources/verbs.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

constexpr size_t most_properties_of_receipt = 3;

using OperationsByName = std::map<std::string, std::vector<const Operation*>>;

// The POSTs that make nothing known and answer with a few properties, by each of those.
OperationsByName find_receipts(const Api& api, const Resources& resources) {
    OperationsByName receipts;
    for (const Operation& post : api.operations) {
        const Verb verb = verb_in(last_segment(post.path));
        if (post.method != "POST" || contains(post.path, "{") ||
            resources.product_of(post) != nullptr || (verb != Verb::none && verb != Verb::adding)) {
            continue;
        }
        const std::set<std::string> names = property_names(schemas_at(success_schema_of(post), ""));
        if (names.size() <= most_properties_of_receipt) {
            for (const std::string& name : names) {
                receipts[lowercase(name)].push_back(&post);
            }
        }
    }
    return receipts;
}

// Those that need no key, by the shape of their parent and their noun.
OperationsByName find_lists(const Api& api) {
    OperationsByName lists;
    for (const Operation& get : api.operations) {
        const std::string name = last_segment(get.path);
        if (get.method == "GET" && !contains(get.path, "{") && is_plural(name)) {
            lists[parent_path(get.path) + " " + noun_of(name)].push_back(&get);
        }
    }
    return lists;
}

const Operation* only_one(const OperationsByName& operations, const std::string& name) {
    const auto found = operations.find(name);
    return found != operations.end() && found->second.size() == 1 ? found->second[0] : nullptr;
}

}  // namespace

// GET /letters lists what "/letter/{id}" names, and so may the `id` that POST /send answers with.
// That could as well be an old record's, so the letter never counts as the tests' own.
void Resources::add_tellers(const Api& api) {
    const OperationsByName receipts = find_receipts(api, *this);
    const OperationsByName lists = find_lists(api);
    for (ResourceKind& resource : resources_) {
        if (resource.creator != nullptr || resource.lister != nullptr ||
            resource.source != nullptr || resource.noun.empty() || resource.key.empty() ||
            parameter_names_in(resource.item_path).size() != 1) {
            continue;
        }
        resource.lister = only_one(lists, parent_path(resource.item_path, 2) + " " + resource.noun);
        resource.teller = only_one(receipts, lowercase(resource.key));
    }
}

}  // namespace specgate::inline contracts
