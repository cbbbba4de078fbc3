#include "support/secret_names.h"

#include <algorithm>
#include <array>

#include "support/text.h"
#include "support/words.h"

namespace specgate {
namespace {

// These tell wherever they stand, also within a word, as in PGPASSWORD.
constexpr auto telling_parts = std::to_array<std::string_view>(
    {"token",      "secret",        "password",  "passwd",    "passphrase",
     "passcode",   "credential",    "apikey",    "accesskey", "privatekey",
     "signingkey", "encryptionkey", "masterkey", "sshkey",    "authheader",
     "dbpass",     "pgpass",        "sshpass",   "storepass", "keypass"});

// These tell only as whole words, since PATH and BYPASS are no secrets.
constexpr auto telling_words =
    std::to_array<std::string_view>({"pass", "pwd", "pw", "psw", "pat", "jwt", "psk"});

// These tell only as the last word, since KEY_PREFIX and AUTH_MODE are no secrets.
constexpr auto telling_endings = std::to_array<std::string_view>(
    {"key", "keys", "auth", "authorization", "bearer", "cookie", "creds", "otp", "cvv", "cvc"});

bool is_number(const std::string& word) {
    return word.find_first_not_of("0123456789") == std::string::npos;
}

}  // namespace

bool is_secret_name(std::string_view name) {
    std::vector<std::string> words = split_words(name);
    std::erase_if(words, is_number);
    const bool is_working_folder = name == "PWD";
    if (words.empty() || is_working_folder) {
        return false;
    }
    const std::string joined = join(words, "");
    const auto is_in_name = [&](std::string_view part) { return contains(joined, part); };
    return std::ranges::any_of(telling_parts, is_in_name) ||
           std::ranges::find_first_of(words, telling_words) != words.end() ||
           std::ranges::count(telling_endings, words.back()) > 0;
}

}  // namespace specgate
