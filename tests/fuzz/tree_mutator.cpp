// Mutates a document as a tree. Most changes to its bytes would end at the parser.
#include <algorithm>
#include <cstdint>
#include <random>

#include <nlohmann/json.hpp>

#include "specs/documents/document.h"
#include "specs/documents/json_text.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t max_size);

namespace specgate {
namespace {

using Random = std::minstd_rand;

constexpr const char* odd_values = R"([null, true, false, 0, -1, 0.1, 1e308, -1e308, 5e-324, 1e19,
    18446744073709551615, -9223372036854775808, 4294967296, "", "#", "{", "(", "a{9999}", "%",
    "object", "array", "integer", "string", "query", "*/*", [], [[]], [null], [{}], {}, {"": {}},
    {"$ref": "#"}, {"$ref": "#/components/schemas/A"}])";

constexpr const char* keywords = R"(["$ref", "type", "enum", "const", "not", "allOf", "anyOf",
    "oneOf", "if", "else", "items", "prefixItems", "contains", "minContains", "minItems", "maxItems",
    "uniqueItems", "properties", "additionalProperties", "required", "minProperties", "minLength",
    "maxLength", "pattern", "format", "minimum", "exclusiveMaximum", "multipleOf", "default",
    "example", "examples", "nullable", "discriminator", "schema", "content", "encoding", "style"])";

template <typename List>
auto& pick(List& list, Random& random) {
    return list[random() % list.size()];
}

void gather(Json& value, std::vector<Json*>& values) {
    values.push_back(&value);
    if (value.is_structured()) {
        for (Json& child : value) {
            gather(child, values);
        }
    }
}

// One value is replaced, or gains a keyword. What it gets is odd, or is from elsewhere in the tree.
void mutate(Json& root, Random& random) {
    static const Json odd = Json::parse(odd_values);
    static const Json keys = Json::parse(keywords);
    std::vector<Json*> values;
    gather(root, values);
    const Json replacement = random() % 2 == 0 ? pick(odd, random) : *pick(values, random);
    Json& place = *pick(values, random);
    if (place.is_object() && random() % 4 != 0) {
        place[pick(keys, random).get<std::string>()] = replacement;
    } else {
        place = replacement;
    }
}

// Empty if the text is no document.
std::string mutated(const std::string& text, Random& random) {
    try {
        Json root = Document("api.yaml", text).root().value();
        mutate(root, random);
        return compact_json(root);
    } catch (const Error&) {
        return "";
    }
}

}  // namespace
}  // namespace specgate

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t max_size,
                                          unsigned seed) {
    specgate::Random random(seed);
    const std::string text = seed % 4 == 0 ? "" : specgate::mutated({bytes, bytes + size}, random);
    if (text.empty() || text.size() > max_size) {
        return LLVMFuzzerMutate(bytes, size, max_size);
    }
    std::ranges::copy(text, bytes);
    return text.size();
}
