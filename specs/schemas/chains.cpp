#include "specs/schemas/chains.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "specs/documents/limits.h"

namespace specgate::inline specs {
namespace {

std::vector<const Schema*> links_of(const Schema& schema) {
    std::vector<const Schema*> links;
    for (const auto* branches : {&schema.all_of, &schema.any_of, &schema.one_of}) {
        links.insert(links.end(), branches->begin(), branches->end());
    }
    for (const Schema* link : {schema.reference, schema.negation, schema.condition,
                               schema.then_schema, schema.else_schema}) {
        if (link != nullptr) {
            links.push_back(link);
        }
    }
    return links;
}

class ChainMeter {
public:
    // The length of the longest chain from `schema`, which is `depth` links into one.
    size_t measure(const Schema& schema, size_t depth) {
        const std::vector<const Schema*> links = links_of(schema);
        if (links.empty()) {
            return 0;
        }
        const auto [entry, is_new] = lengths_.try_emplace(&schema, 0);
        size_t& length = entry->second;
        for (size_t index = 0; is_new && depth <= max_reference_chain && index < links.size();
             ++index) {
            length = std::max(length, 1 + measure(*links[index], depth + 1));
        }
        if (depth + length > max_reference_chain) {
            schema.source.fail(
                fmt::format("this schema is in a chain of more than {} references and compositions",
                            max_reference_chain));
        }
        return length;
    }

private:
    std::unordered_map<const Schema*, size_t> lengths_;
};

}  // namespace

void refuse_long_chains(const std::vector<const Schema*>& schemas) {
    ChainMeter meter;
    for (const Schema* schema : schemas) {
        meter.measure(*schema, 0);
    }
}

}  // namespace specgate::inline specs
