// Runs the tables in cases/. Each has a `repository`, and under each kind of finding the changes
// that must give just that. Under `silent` they give none; under `covered` and `uncovered` any that
// the repository's openapi.yaml does or does not cover.
//
// A change gives a file new text, null to delete it, or [old, new] to replace a part. Its `base` is
// made before it, and `says` is a part of the sentence on cover.
#include <filesystem>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "loosening/settings/rules/rule.h"
#include "specs/documents/document.h"
#include "specs/loader/load_api.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/loosening/scenario.h"

namespace specgate {
namespace {

Files edited(Files files, Node change) {
    for (const auto& [path, edit] : change.members()) {
        if (path == "base" || path == "says") {
            continue;
        }
        if (edit.is_text()) {
            files[path] = edit.text();
        } else if (edit.is_list()) {
            const Strings parts = edit.texts();
            files.at(path).replace(files.at(path).find(parts.at(0)), parts[0].size(), parts.at(1));
        } else {
            files.erase(path);
        }
    }
    return files;
}

Api spec_in(const Files& files) {
    return files.contains("openapi.yaml") ? load_api(MemoryTree(files), "openapi.yaml") : Api();
}

Files as_saved_on_windows(Files files) {
    for (auto& [path, text] : files) {
        text = "\xEF\xBB\xBF" + replace_all(text, "\n", "\r\n");
    }
    return files;
}

void expect_outcome(const std::string& outcome, Node change, const Files& base, const Files& head) {
    const Api before = spec_in(base);
    const Api after = spec_in(head);
    const LooseningReport report = check(base, head, {{&before, &after}});
    EXPECT_EQ(report.unknowns, Strings{});
    if (!outcome.ends_with("covered")) {
        EXPECT_EQ(kinds_in(report), outcome == "silent" ? Strings{} : Strings{outcome});
        return;
    }
    ASSERT_THAT(kinds_in(report), testing::SizeIs(1));
    EXPECT_EQ(report.loosenings[0].cover.covered, outcome == "covered")
        << report.loosenings[0].cover.sentence;
    EXPECT_THAT(report.loosenings[0].cover.sentence, testing::HasSubstr(change["says"].text()));
}

Document table_named(const std::string& name) {
    const std::filesystem::path folder = SPECGATE_SOURCE_DIR "/tests/loosening/cases";
    return {name + ".yaml", read_file(folder / (name + ".yaml"))};
}

std::string damaged(std::string text, std::mt19937& random) {
    const std::string marks = "\"'`()[]{}$\\<>|&;:=#,/*!-\n\t ";
    for (int edit = 0; edit < 4; ++edit) {
        text.replace(random() % (text.size() + 1), random() % 12, random() % 3,
                     marks[random() % marks.size()]);
    }
    return random() % 3 == 0 ? text.substr(0, random() % (text.size() + 1)) : text;
}

using ChangeTable = testing::TestWithParam<const char*>;

TEST_P(ChangeTable, GivesEachChangeItsOutcome) {
    const Document table = table_named(GetParam());
    const Files repository = edited({}, table.root()["repository"]);
    for (const auto& [outcome, changes] : table.root().members()) {
        for (const auto& [title, change] : (outcome == "repository" ? Node() : changes).members()) {
            SCOPED_TRACE(to_string(change.position()).append(": ").append(title));
            const Files base = edited(repository, change["base"]);
            const Files head = edited(base, change);
            expect_outcome(outcome, change, base, head);
            if (!HasFailure()) {
                expect_outcome(outcome, change, as_saved_on_windows(base),
                               as_saved_on_windows(head));
            }
        }
    }
}

TEST_P(ChangeTable, ReadsAnyDamagedFileAndFindsNothingInAnUnchangedOne) {
    const Document table = table_named(GetParam());
    std::mt19937 random(7);
    for (const auto& [path, text] : edited({}, table.root()["repository"])) {
        for (int round = 0; round < 20 && path != "tests/test_orders.py"; ++round) {
            const std::string broken = damaged(text, random);
            SCOPED_TRACE(std::string(path).append(":\n").append(broken));
            EXPECT_NO_THROW(check({{path, text}}, {{path, broken}}));
            EXPECT_EQ(kinds_in(check({{path, broken}}, {{path, broken}, {"empty.mk", ""}})),
                      Strings{});
        }
    }
}

TEST(SettingRules, AllHaveAValidPattern) {
    for (const auto* rules : {&key_rules(), &option_rules()}) {
        for (const SettingRule& rule : *rules) {
            EXPECT_EQ(rule.names.flaw(), "") << rule.names.source();
        }
    }
}

TEST(SettingFindings, QuoteTheEditedLine) {
    const std::string steps =
        "jobs:\n  a:\n    steps:\n      - run: |\n          pytest a\n          pytest b";
    const std::string path = ".github/workflows/ci.yml";
    const Loosening found = check({{path, steps}}, {{path, steps + " || true"}}).loosenings.at(0);
    EXPECT_EQ(to_string(found.position), path + ":6");
    EXPECT_EQ(found.before, "pytest b");
    EXPECT_EQ(found.after, "pytest b || true");
}

TEST(SettingFindings, CannotBeToldOfAFileThatTheChangeBreaks) {
    EXPECT_THAT(check({{"pom.xml", "<a/>"}}, {{"pom.xml", "\n<a></b>"}}).unknowns,
                testing::ElementsAre(testing::HasSubstr("pom.xml:2")));
}

TEST(SettingFindings, CannotBeToldOfEditedLinesThatDoNotParse) {
    const Files broken = {{"pom.xml", "<a>"},
                          {"pyproject.toml", "[tool.pytest\n"},
                          {"jest.config.js", "module.exports = { testTimeout: 1 1 };\n"},
                          {"build.gradle.kts", "tasks.test { ) }\n"},
                          {"Rakefile", "task :test do ]\n"},
                          {"test.sh", "pytest -k \"price\n"}};
    for (const auto& [path, text] : broken) {
        EXPECT_THAT(check({}, {{path, text}}).unknowns,
                    testing::ElementsAre(testing::HasSubstr(path + ":")));
        EXPECT_THAT(check({{path, text}}, {{path, " " + text}}).unknowns, testing::SizeIs(1))
            << path;
        EXPECT_EQ(check({}, {{"fixtures/" + path, text}}).unknowns, Strings{});
    }
}

TEST(SettingFindings, AreToldBesideAGapThatTheChangeLeavesAlone) {
    const std::string gap = "const a = 1 1;\n";
    const LooseningReport report =
        check({{"jest.config.js", gap + "module.exports = { testTimeout: 1 };\n"}},
              {{"jest.config.js", gap + "module.exports = { testTimeout: 2 };\n"}});
    EXPECT_EQ(report.unknowns, Strings{});
    EXPECT_EQ(kinds_in(report), Strings{"timeout_raised"});
}

TEST(SettingFindings, CannotBeToldOfAnEndlessKey) {
    const std::string key = replace_all(std::string(100'000, '.'), ".", "a.");
    EXPECT_THAT(check({}, {{"Cargo.toml", key + "a = 1\n"}}).unknowns, testing::SizeIs(1));
}

TEST(SettingFindings, CannotBeToldOfConstantsThatExplode) {
    std::string config = "const a0 = [1];\n";
    for (int index = 0; index < 60; ++index) {
        config += fmt::format("const a{} = [a{}, a{}];\n", index + 1, index, index);
    }
    EXPECT_THAT(check({}, {{"jest.config.js", config}}).unknowns, testing::SizeIs(1));
}

TEST(SnapshotFindings, AreCoveredOnlyByTheApiOfTheirFolder) {
    const std::string spec = R"({"openapi": "3.1.0", "paths": {"/a": {"get": {"responses": {"200":
        {"content": {"application/json": {"schema": {"properties": {"tags": {}}}}}}}}}}})";
    const Api with_tags = spec_in({{"openapi.yaml", spec}});
    const Api without = spec_in({{"openapi.yaml", replace_all(spec, "tags", "id")}});
    const auto is_covered = [&](const std::string& path) {
        const LooseningReport report =
            check({{path, R"({"tags": []})"}}, {{path, "{}"}},
                  {{&with_tags, &without, "shop"}, {&with_tags, &with_tags, "till"}});
        return report.loosenings.at(0).cover.covered;
    };
    EXPECT_TRUE(is_covered("shop/tests/a.golden"));
    EXPECT_FALSE(is_covered("till/tests/a.golden"));
}

INSTANTIATE_TEST_SUITE_P(Cases, ChangeTable,
                         testing::Values("runner_settings", "pipeline_settings", "snapshots",
                                         "cover", "cover_languages"),
                         [](const auto& row) { return std::string(row.param); });

}  // namespace
}  // namespace specgate
