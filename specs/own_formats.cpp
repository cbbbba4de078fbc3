#include "specs/own_formats.h"

#include <algorithm>

#include <fmt/core.h>
#include <published_schemas.h>

#include "specs/documents/uri.h"
#include "specs/schemas/evaluate.h"
#include "specs/schemas/schema_set.h"
#include "support/text.h"

namespace specgate {
namespace {

constexpr size_t max_reported = 5;

class PublishedSchemas : public FileTree {
public:
    std::optional<std::string> read(const std::string& path) const override {
        return std::string(path == "config" ? config_schema : run_record_schema);
    }
};

// Worded with the place as people write it: apis[0].spec.
std::string describe(Node root, const Mismatch& mismatch) {
    Node nearest = root;
    std::string place;
    for (const std::string& token : pointer_tokens(mismatch.pointer)) {
        place += nearest.is_list() ? "[" + token + "]" : (place.empty() ? "" : ".") + token;
        nearest = nearest.step(token) ? nearest.step(token) : nearest;
    }
    const bool is_unknown = mismatch.keyword == "additionalProperties";
    return fmt::format("{}: {} {}", to_string(nearest.position()),
                       place.empty() ? "the file" : place,
                       is_unknown ? "is not a known key" : mismatch.problem);
}

}  // namespace

void require_format(Node root, OwnFormat format) {
    const PublishedSchemas published;
    DocumentSet documents(published);
    SchemaSet schemas(documents, Dialect::draft2020);
    const Node schema = documents.open(format == OwnFormat::config ? "config" : "run-record");

    std::vector<std::string> problems;
    for (const Mismatch& mismatch : evaluate(*schemas.compile(schema), root.value())) {
        problems.push_back(describe(root, mismatch));
    }
    if (!problems.empty()) {
        problems.resize(std::min(problems.size(), max_reported));
        throw Error(join(problems, "\n"));
    }
}

}  // namespace specgate
