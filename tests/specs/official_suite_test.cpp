// The evaluator and the sampler against the JSON Schema organisation's test suite.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "specs/samples/sample.h"
#include "specs/schemas/evaluate.h"
#include "support/files.h"
#include "tests/reference_data.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

namespace fs = std::filesystem;

// The documents that the suite refers to, by their addresses.
const MemoryTree::Files& remote_documents() {
    static const MemoryTree::Files documents = [] {
        const fs::path suite = reference_data("json-schema-suite");
        MemoryTree::Files files;
        for (const auto& entry : fs::recursive_directory_iterator(suite)) {
            const std::string name = entry.path().lexically_relative(suite);
            if (entry.is_regular_file() && name.starts_with("remotes/")) {
                files["http://localhost:1234/" + name.substr(8)] = read_file(entry);
            } else if (entry.is_regular_file() && name.starts_with("meta-schemas/draft")) {
                const Json meta = Json::parse(read_file(entry));
                const std::string id = meta.value("$id", meta.value("id", ""));
                files[id.substr(0, id.find('#'))] = meta.dump();
            }
        }
        return files;
    }();
    return documents;
}

std::vector<Json> groups_in(const std::string& place) {
    const fs::path path = reference_data("json-schema-suite") / "tests" / place;
    std::vector<fs::path> files{path};
    if (fs::is_directory(path)) {
        files.assign(fs::directory_iterator(path), {});
    }
    std::vector<Json> groups;
    for (const fs::path& file : files) {
        for (const Json& group : fs::is_directory(file) ? Json() : Json::parse(read_file(file))) {
            groups.push_back(group);
        }
    }
    return groups;
}

struct Score {
    int cases = 0;
    std::vector<std::string> wrong;
};

Score score(const std::string& place, Dialect dialect, EvaluationRules rules) {
    Score score;
    for (const Json& group : groups_in(place)) {
        const WrittenSchema schema(group["schema"].dump(), dialect, remote_documents());
        for (const Json& test : group["tests"]) {
            ++score.cases;
            // Both ways of asking must agree with the suite.
            if (is_valid(*schema, test["data"], rules) != test["valid"] ||
                evaluate(*schema, test["data"], rules).empty() != test["valid"]) {
                score.wrong.push_back(group["description"].dump() + test["description"].dump());
            }
        }
    }
    return score;
}

TEST(OfficialSuite, EveryRequiredDraft4CaseIsRight) {
    NEEDS_REFERENCE_DATA("json-schema-suite");
    const Score result = score("draft4", Dialect::draft4, {.checks_formats = false});
    EXPECT_EQ(result.cases, 618);
    EXPECT_THAT(result.wrong, testing::IsEmpty());
}

TEST(OfficialSuite, EveryRequired2020CaseIsRight) {
    NEEDS_REFERENCE_DATA("json-schema-suite");
    const Score result = score("draft2020-12", Dialect::draft2020, {.checks_formats = false});
    EXPECT_EQ(result.cases, 1299);
    EXPECT_THAT(result.wrong, testing::IsEmpty());
}

TEST(OfficialSuite, OptionalCasesForPatternsAndCommonFormatsAreRight) {
    NEEDS_REFERENCE_DATA("json-schema-suite");
    for (const std::string name :
         {"ecmascript-regex", "non-bmp-regex", "float-overflow", "anchor", "id", "dynamicRef",
          "format/date", "format/date-time", "format/time", "format/email", "format/ipv4",
          "format/ipv6", "format/uri", "format/uri-reference", "format/uuid",
          "format/json-pointer"}) {
        const Score result =
            score("draft2020-12/optional/" + name + ".json", Dialect::draft2020, {});
        EXPECT_GT(result.cases, 0) << name;
        EXPECT_THAT(result.wrong, testing::IsEmpty()) << name;
    }
}

TEST(OfficialSuite, TheSamplerFindsAValueForNearlyEverySchemaThatHasOne) {
    NEEDS_REFERENCE_DATA("json-schema-suite");
    size_t satisfiable = 0;
    std::vector<std::string> missed;
    for (const Json& group : groups_in("draft2020-12")) {
        const auto is_satisfied = [](const Json& test) { return test["valid"] == true; };
        if (std::any_of(group["tests"].begin(), group["tests"].end(), is_satisfied)) {
            ++satisfiable;
            const WrittenSchema schema(group["schema"].dump(), Dialect::draft2020,
                                       remote_documents());
            if (!sample(*schema, {.fill = Fill::all})) {
                missed.push_back(group["description"]);
            }
        }
    }
    EXPECT_LE(missed.size(), satisfiable / 100) << testing::PrintToString(missed);
}

}  // namespace
}  // namespace specgate
