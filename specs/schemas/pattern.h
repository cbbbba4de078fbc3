// An ECMA-262 regular expression, as `pattern` uses them, on PCRE2.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct pcre2_real_code_8;

namespace specgate::inline specs {

class Pattern {
public:
    explicit Pattern(std::string source);

    const std::string& source() const { return source_; }

    // Why the source did not compile; empty if it did.
    const std::string& flaw() const { return flaw_; }

    // Nothing if the pattern has a flaw, or needs too many steps for this text.
    std::optional<bool> search(std::string_view text) const;

    bool matches(std::string_view text) const { return search(text).value_or(false); }

private:
    std::string source_;
    std::string flaw_;
    std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace specgate::inline specs
