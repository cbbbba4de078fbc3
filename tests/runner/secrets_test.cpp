#include "runner/secrets/secrets.h"

#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "specs/documents/uri.h"
#include "support/base64.h"
#include "support/secret_names.h"
#include "support/text.h"

namespace specgate {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string hiding(const std::string& secret, const std::string& text) {
    Secrets secrets;
    secrets.add_variable("TOKEN", secret);
    return secrets.redact(text);
}

TEST(Secrets, AreHiddenWholeEscapedAndCutOff) {
    Secrets secrets;
    secrets.add_header({"Authorization", "Bearer abc/def+ghi"});
    secrets.add_header({"Accept-Language", "en-GB"});
    secrets.add_variable("DATABASE_URL", "postgres://app:hunter22@db/app");
    EXPECT_EQ(secrets.redact("Bearer abc/def+ghi abc%2Fdef%2Bghi abc/de… hunter22 en-GB"),
              "Bearer [redacted] [redacted] [redacted]… [redacted] en-GB");
}

TEST(Secrets, OneThatHoldsAnotherIsHiddenWhole) {
    Secrets secrets;
    secrets.add_header({"X-Short", "abcd"});
    secrets.add_header({"X-Long", "abcd-efgh"});
    EXPECT_EQ(secrets.redact("abcd-efgh abcd"), "[redacted] [redacted]");
}

TEST(Secrets, AreHiddenInEveryEscaping) {
    const std::string secret = "pä<s>'w\" o/rd";
    for (const char* written :
         {R"(p\u00e4<s>'w\" o\/rd)", R"(p\xc3\xa4<s>\'w" o/rd)", R"(p\303\244<s>'\''w" o/rd)",
          "pä&lt;s&gt;&#39;w&quot; o/rd", "p%c3%a4%3cs%3e%27w%22+o%2frd",
          "p%25C3%25A4%253Cs%253E%2527w%2522%2520o%252Frd", "pä<s>\x1b[31m'w\" o/rd"}) {
        EXPECT_EQ(hiding(secret, std::string("got ") + written + "!"), "got [redacted]!");
    }
}

TEST(Secrets, AreHiddenWithoutTheirFinalNewline) {
    EXPECT_EQ(hiding("hunter22\r\n", "got 'hunter22'"), "got '[redacted]'");
}

TEST(Secrets, AreHiddenWithinALongerTextInBase64) {
    const std::string secret = "correct horse battery";
    for (const std::string user : {"a", "ab", "abc"}) {
        const std::string encoded = base64(join({user, secret + "!"}, ":"));
        EXPECT_LT(replace_all(hiding(secret, encoded), "[redacted]", "").size(), 12) << user;
    }
}

TEST(Secrets, ThePasswordOfABasicHeaderIsHidden) {
    Secrets secrets;
    secrets.add_header({"Authorization", "Basic " + base64("ci:hunter22")});
    EXPECT_EQ(secrets.redact("wrong password hunter22"), "wrong password [redacted]");
}

TEST(Secrets, AreFoundInsideAVariable) {
    for (const char* value :
         {"Server=db;Password=hunter!22;Pooling=true", "Pwd='hunter!22'", "redis://:hunter%2122@db",
          "jdbc:mysql://db/app?password=hunter!22&ssl=1", "-Ddb.password=hunter!22 -Xmx1g",
          R"({"user": "ci", "password": "hunter!22"})"}) {
        Secrets secrets;
        secrets.add_variable("SETTINGS", value);
        EXPECT_EQ(secrets.redact("db refuses hunter!22"), "db refuses [redacted]") << value;
    }
}

TEST(Secrets, ThePasswordOfAnUnknownUrlOrConnectionStringIsHidden) {
    EXPECT_EQ(Secrets().redact("amqp://ci:pw@mq ssh://git@host Host=db;Password=pw;Port=1"),
              "amqp://ci:[redacted]@mq ssh://git@host Host=db;Password=[redacted];Port=1");
}

TEST(Secrets, APlaceholderGarblesNoNameOrPath) {
    for (const char* text : {"/latest", "/test/run", "test_cart", "tests/a.test.js", "latest...",
                             R"({"test":1})", "?test=1", "attested"}) {
        EXPECT_EQ(hiding("test", text), text);
    }
    EXPECT_EQ(hiding("test", "Bearer test, 'test', key=test."),
              "Bearer [redacted], '[redacted]', key=[redacted].");
    EXPECT_EQ(hiding("1234", "id 912345, pin 1234"), "id 912345, pin [redacted]");
}

TEST(Secrets, TheWordsOfOneAreNotHiddenElsewhere) {
    const std::string text = "test_secret_key is for development, at /oauth/token";
    EXPECT_EQ(hiding("test-secret-key-for-development", text), text);
    EXPECT_EQ(hiding("https://auth.example.com/oauth/token", text), text);
}

TEST(Secrets, NoEightCharactersSurviveShorteningOrWrapping) {
    std::mt19937 random(15);
    const auto up_to = [&](size_t limit) { return random() % (limit + 1); };
    for (int round = 0; round < 300; ++round) {
        std::string bytes(30 + up_to(60), ' ');
        std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
        const std::string secret = base64(bytes);
        const size_t half = secret.size() / 2;
        const std::string start = secret.substr(0, up_to(half));
        const std::string end = secret.substr(half + up_to(half));
        for (const std::string& text :
             {fmt::format("'{}...{}'", start, end), percent_encode(secret),
              fmt::format("{}\nE     {}", secret.substr(0, half), secret.substr(half))}) {
            const std::string shown = hiding(secret, text);
            for (size_t at = 0; at + 8 <= secret.size(); ++at) {
                ASSERT_THAT(shown, Not(HasSubstr(secret.substr(at, 8)))) << text;
            }
        }
    }
}

TEST(SecretNames, AreToldInAnySpelling) {
    for (const char* name : {"DB_PASS", "GH_PAT", "PGPASSWORD", "MYSQL_PWD", "apiKey", "X-Api-Key",
                             "SSH_PRIVATE_KEY_B64", "REDISCLI_AUTH", "STRIPE_KEY_2"}) {
        EXPECT_TRUE(is_secret_name(name)) << name;
    }
    for (const char* name : {"PATH", "PWD", "OLDPWD", "BYPASS", "SSH_AUTH_SOCK", "KEY_PREFIX"}) {
        EXPECT_FALSE(is_secret_name(name)) << name;
    }
}

}  // namespace
}  // namespace specgate
