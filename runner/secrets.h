// Keeps credentials out of all that we write.
#pragma once

#include <set>
#include <string>

#include "contracts/credentials.h"
#include "runner/variables.h"

namespace specgate {

class Secrets {
public:
    void add_header(const Header& header);

    // A key, a token or "user:password".
    void add_credential(const std::string& secret);

    // Adds the value if its name suggests a secret, and any password inside a URL.
    void add_variable(const std::string& name, const std::string& value);

    // The same for `own`, and for each variable that commands inherit.
    void add_environment(const Variables& own);

    // Secrets of fewer than `min_length` bytes stay.
    std::string redact(std::string text, size_t min_length = 0) const;

private:
    // One secret may hold another, so the longest is hidden first.
    struct LongestFirst {
        bool operator()(const std::string& left, const std::string& right) const {
            return left.size() != right.size() ? left.size() > right.size() : left < right;
        }
    };

    void add(const std::string& secret);

    std::set<std::string, LongestFirst> secrets_;
};

}  // namespace specgate
