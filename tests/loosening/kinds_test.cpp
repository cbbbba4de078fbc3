// The published schema and the manual say of the kinds what their table says.
#include "loosening/finding/kinds.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/files.h"
#include "support/text.h"

namespace specgate {
namespace {

using KindNames = std::vector<std::string>;

KindNames names_in_table() {
    KindNames names;
    for (const KindRow& row : all_kinds()) {
        names.emplace_back(row.name);
    }
    return names;
}

// What follows each heading of the form "### `name`", as one line.
std::vector<std::string> sections_of_manual() {
    const std::string page = read_file(SPECGATE_SOURCE_DIR "/docs/reference/kinds.md");
    std::vector<std::string> sections =
        split(replace_all(replace_all(page, "\n### `", "\f"), "\n", " "), '\f');
    sections.erase(sections.begin());
    return sections;
}

TEST(Kinds, AreTheEnumOfTheVerdictsSchema) {
    const auto schema =
        nlohmann::json::parse(read_file(SPECGATE_SOURCE_DIR "/schemas/verdict.schema.json"));
    const auto& kind = schema["properties"]["loosenings"]["items"]["properties"]["kind"];
    EXPECT_EQ(kind["enum"].get<KindNames>(), names_in_table());
}

TEST(Kinds, EachHaveASectionOfTheManualWithTheirMeaningAndCover) {
    const std::vector<std::string> sections = sections_of_manual();
    ASSERT_EQ(sections.size(), all_kinds().size());
    for (size_t index = 0; index < sections.size(); ++index) {
        const KindRow& row = all_kinds()[index];
        const std::string opening = std::string(row.name).append("`  ").append(row.meaning);
        EXPECT_THAT(sections[index], testing::StartsWith(opening));
        EXPECT_NE(contains(sections[index], "No spec change covers it"), can_be_covered(row.kind))
            << row.name;
    }
}

}  // namespace
}  // namespace specgate
