#include <csignal>
#include <random>

#include <gtest/gtest.h>

#include "support/base64.h"
#include "support/error.h"
#include "support/file_tree.h"
#include "support/files.h"
#include "support/glob.h"
#include "support/interrupt.h"
#include "support/process.h"
#include "support/strays.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate {
namespace {

using namespace std::string_literals;

TEST(Unicode, EveryEncodingOfAFileReadsTheSame) {
    for (const std::string& bytes :
         {"a\xC3\xA9\xF0\x9F\x98\x80\n"s, "\xEF\xBB\xBF\x61\xC3\xA9\xF0\x9F\x98\x80\r\n"s,
          "\xFF\xFE\x61\0\xE9\0\x3D\xD8\0\xDE\r\0\n\0"s, "\0\x61\0\xE9\xD8\x3D\xDE\0\0\r"s,
          "\xFF\xFE\0\0\x61\0\0\0\xE9\0\0\0\0\xF6\x01\0\n\0\0\0"s}) {
        EXPECT_EQ(decode_text(bytes), "aé😀\n");
    }
}

TEST(Unicode, AnyBytesAreValidOnceRepaired) {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string bytes(random() % 8, ' ');
        for (char& byte : bytes) {
            byte = static_cast<char>(random());
        }
        const std::string repaired = repair_utf8(bytes);
        ASSERT_EQ(find_invalid_utf8(repaired), std::string::npos);
        ASSERT_EQ(repair_utf8(repaired), repaired);
    }
    EXPECT_EQ(find_invalid_utf8("ab\xED\xA0\x80"), 2) << "a surrogate is not UTF-8";
}

TEST(Unicode, BytesThatOnlyBeginLikeWideTextStayAsTheyAre) {
    for (const std::string& bytes : {"\xFF\xFE\x61\0\x3D\xD8"s, "\0\0\0\x20\x66\x74\x79\x70"s}) {
        EXPECT_EQ(decode_text(bytes), bytes);
    }
}

TEST(Base64, AnyBytesComeBackAsTheyWere) {
    EXPECT_EQ(base64("ab"), "YWI=");
    EXPECT_EQ(from_base64("YW!="), std::nullopt);
    std::mt19937 random(2);
    for (std::string bytes; bytes.size() < 200; bytes += static_cast<char>(random() % 3 * 127)) {
        ASSERT_EQ(from_base64(base64(bytes)), bytes);
    }
}

TEST(Text, AbbreviationNeverSplitsACharacter) {
    EXPECT_EQ(abbreviate("aéb", 2), "a…");
    EXPECT_EQ(abbreviate("aéb", 4), "aéb");
}

TEST(Text, ALineBreakBelongsToTheLineThatItEnds) {
    EXPECT_EQ(line_at("a\nb", 0), 1);
    EXPECT_EQ(line_at("a\nb", 1), 1);
    EXPECT_EQ(line_at("a\nb", 2), 2);
    EXPECT_EQ(line_at("a\nb\n", 99), 3);
}

TEST(Text, WhatIsPutInIsNotReplacedAgain) {
    EXPECT_EQ(replace_all("a-a-b", "a", "aa"), "aa-aa-b");
    EXPECT_EQ(replace_all("aaa", "aa", ""), "a");
    EXPECT_EQ(replace_all("ab", "", "x"), "ab");
}

TEST(Glob, ManyDoubleStarsAreMatchedWithoutTryingEverySplit) {
    const std::string stars = join(std::vector<std::string>(30, "**/a"), "/");
    const std::string folders = join(std::vector<std::string>(60, "a"), "/");
    EXPECT_TRUE(matches_glob(stars + "/b", folders + "/b"));
    EXPECT_FALSE(matches_glob(stars + "/b", folders + "/c"));
}

TEST(Glob, MatchesNamesFoldersAndDepths) {
    EXPECT_TRUE(matches_glob("services/orders", "services/orders/app/main.py"));
    EXPECT_TRUE(matches_glob("./orders/", "orders/main.py"));
    EXPECT_TRUE(matches_glob("orders/**", "orders/a/b.py"));
    EXPECT_TRUE(matches_glob("a/**/*.py", "a/b.py"));
    EXPECT_TRUE(matches_glob("*.py", "deep/down/b.py"));
    EXPECT_FALSE(matches_glob("services/orders", "services/orders2/main.py"));
    EXPECT_FALSE(matches_glob("a/*.py", "a/b/c.py"));
}

TEST(Glob, TakesEitherSideOfBraces) {
    EXPECT_TRUE(matches_glob("{src,lib}/**", "lib/a.py"));
    EXPECT_TRUE(matches_glob("checks/*.{js,ts{,x}}", "checks/a.tsx"));
    EXPECT_TRUE(matches_glob("{a/b,c}/d", "a/b/d"));
    EXPECT_TRUE(matches_glob("users/{id}/*", "users/{id}/get.json"));
    EXPECT_TRUE(matches_glob("\\{a,b}", "{a,b}"));
    EXPECT_FALSE(matches_glob("{src,lib}/**", "docs/src/a.py"));
    EXPECT_FALSE(matches_glob("*.{js,ts}", "a.py"));
    EXPECT_FALSE(matches_glob(replace_all(std::string(200, 'x'), "x", "{a,b}"), "c"));
}

TEST(Files, AnAtomicWriteReplacesTheFileAndLeavesNoDraft) {
    const ScratchFolder scratch;
    write_file_atomically(scratch.path() / "new/file", "first");
    write_file_atomically(scratch.path() / "new/file", "second");
    EXPECT_THROW(write_file_atomically(scratch.path() / "new", "a folder is there"), Error);
    EXPECT_EQ(read_file(scratch.path() / "new/file"), "second");
    EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(scratch.path()), {}), 2);
}

TEST(DiskTree, RefusesToLeaveItsBoundaryEvenByALink) {
    const ScratchFolder scratch;
    write_file_atomically(scratch.path() / "outside", "private");
    write_file_atomically(scratch.path() / "in/file", "public");
    std::filesystem::create_symlink("../outside", scratch.path() / "in/link");
    const DiskTree tree(scratch.path() / "in", scratch.path() / "in");
    EXPECT_EQ(tree.read("file"), "public");
    EXPECT_EQ(tree.read("absent"), std::nullopt);
    EXPECT_THROW(tree.read("../outside"), Error);
    EXPECT_THROW(tree.read("link"), Error);
}

TEST(Process, AQuotedWordReachesTheCommandUnchanged) {
    const std::string word = "it's $HOME `x` \"q\" \\ \n;";
    const Process process(
        {{"sh", "-c", "printf %s " + shell_quote(word) + "; cat >&2; exit 3"}, ".", {}, "in"});
    EXPECT_EQ(process.wait(), 3);
    EXPECT_EQ(process.output(), word);
    EXPECT_EQ(process.errors(), "in");
}

// The id that the script prints.
pid_t printed_id(const Process& process) {
    EXPECT_TRUE(wait_until([&] { return contains(process.output(), "\n"); }, Seconds(10)));
    return std::stoi(process.output());
}

TEST(Process, ItsWholeGroupEndsWithItEvenIfThatIgnoresTheRequest) {
    pid_t child = 0;
    {
        const Process process({{"sh", "-c", "trap '' TERM; sleep 60 & echo $!"}});
        child = printed_id(process);
        ASSERT_EQ(kill(child, 0), 0);
    }
    EXPECT_NE(kill(child, 0), 0);
}

TEST(StrayCatcher, EndsDaemonsOfItsOwnTimeAndSparesEarlierOnes) {
    const auto start_daemon = [] {
        const Process process({{"sh", "-c", "setsid sh -c 'echo $$; exec sleep 60' &"}});
        process.wait();
        return printed_id(process);
    };
    const StrayCatcher outer;
    const pid_t earlier = start_daemon();
    pid_t later = 0;
    {
        const StrayCatcher inner;
        later = start_daemon();
        ASSERT_EQ(kill(later, 0), 0);
    }
    EXPECT_NE(kill(later, 0), 0);
    EXPECT_EQ(kill(earlier, 0), 0);
}

}  // namespace
}  // namespace specgate
