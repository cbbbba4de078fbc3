// Keeps credentials out of all that we write.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "contracts/http/credentials.h"
#include "runner/secrets/fragments.h"
#include "runner/secrets/variables.h"

namespace specgate::inline runner {

class Secrets {
public:
    void add_header(const Header& header);

    // A key, a token or "user:password".
    void add_credential(const std::string& secret);

    // Adds the value if its name suggests a secret, and any credential inside the value.
    void add_variable(const std::string& name, const std::string& value);

    // The same for `own`, and for each variable that commands inherit.
    void add_environment(const Variables& own);

    // The same for the variables in the folder's .env files, which services read by themselves.
    void add_env_files(const std::filesystem::path& folder);

    // Hides each secret, whole or in pieces, escaped or encoded; and the password of any URL or
    // connection string. Whole secrets of fewer than `min_length` bytes stay.
    std::string redact(const std::string& text, size_t min_length = 0) const;

private:
    void add(std::string_view value);
    void add_embedded(std::string_view text);
    void add_setting(const std::string& name, const std::string& value);

    std::set<std::string> whole_;
    FragmentFinder fragments_;
};

}  // namespace specgate::inline runner
