#include "specs/own_formats.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <published_schemas.h>

#include "specs/documents/uri.h"
#include "specs/schemas/evaluate.h"
#include "specs/schemas/schema_set.h"
#include "support/text.h"

namespace specgate {
namespace {

constexpr size_t max_reported = 5;

// In the order of OwnFormat, whose numbers serve as paths.
constexpr std::array texts{config_schema, run_record_schema, fixture_schema};

class PublishedSchemas : public FileTree {
public:
    std::optional<std::string> read(const std::string& path) const override {
        return std::string(texts.at(std::stoul(path)));
    }
};

// Worded with the place as people write it: apis[0].spec.
Error describe(Node root, const Mismatch& mismatch) {
    Node nearest = root;
    std::string place;
    for (const std::string& token : pointer_tokens(mismatch.pointer)) {
        place += nearest.is_list() ? "[" + token + "]" : (place.empty() ? "" : ".") + token;
        nearest = nearest.step(token) ? nearest.step(token) : nearest;
    }
    const bool is_unknown = mismatch.keyword == "additionalProperties";
    return {nearest.position(), fmt::format("{} {}", place.empty() ? "the file" : place,
                                            is_unknown ? "is not a known key" : mismatch.problem)};
}

}  // namespace

std::vector<Error> find_format_errors(Node root, OwnFormat format) {
    const PublishedSchemas published;
    DocumentSet documents(published);
    SchemaSet schemas(documents, Dialect::draft2020);
    const Node schema = documents.open(std::to_string(static_cast<int>(format)));

    std::vector<Error> errors;
    for (const Mismatch& mismatch : evaluate(*schemas.compile(schema), root.value())) {
        errors.push_back(describe(root, mismatch));
    }
    return errors;
}

void require_format(Node root, OwnFormat format) {
    std::vector<std::string> problems;
    for (const Error& error : find_format_errors(root, format)) {
        problems.emplace_back(error.what());
    }
    if (!problems.empty()) {
        problems.resize(std::min(problems.size(), max_reported));
        throw Error(join(problems, "\n"));
    }
}

}  // namespace specgate
