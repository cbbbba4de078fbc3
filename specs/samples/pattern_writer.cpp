#include "specs/samples/pattern_writer.h"

#include <algorithm>
#include <map>
#include <vector>

#include "specs/schemas/pattern.h"
#include "support/unicode.h"

namespace specgate::inline specs {
namespace {

constexpr size_t max_pattern_steps = 100'000;
constexpr size_t characters_wanted = 12;

// In order of preference. The first six hold each kind that a password rule asks for.
constexpr std::string_view usual_characters =
    "abc1A!2B@3C#defghijklmnopqrstuvwxyz4567890DEFGHIJKLMNOPQRSTUVWXYZ-_. ";

// PCRE2 itself says what a class allows, so its syntax is not read a second time here.
const std::vector<std::string>& characters_for(const std::string& source) {
    thread_local std::map<std::string, std::vector<std::string>> known;
    const auto [entry, is_new] = known.try_emplace(source);
    std::vector<std::string>& allowed = entry->second;
    if (!is_new) {
        return allowed;
    }
    const Pattern one("^" + source + "$");
    const auto consider = [&](char32_t character) {
        std::string text;
        append_utf8(text, character);
        if (allowed.size() < characters_wanted && one.matches(text)) {
            allowed.push_back(std::move(text));
        }
    };
    std::ranges::for_each(usual_characters, consider);
    for (char32_t next = 1; allowed.empty() && one.flaw().empty() && next < 0x20000; ++next) {
        consider(next);
    }
    return allowed;
}

}  // namespace

std::string PatternWriter::write(Choices choices) {
    choices_ = choices;
    text_.clear();
    steps_ = 0;
    write_term(pattern_);
    return text_;
}

void PatternWriter::write_term(const PatternTerm& term) {
    for (size_t count = 0; count < term.most && ++steps_ < max_pattern_steps; ++count) {
        if (count < term.least) {
            write_once(term);
        } else if (choices_.extra > 0) {
            const size_t extra = choices_.extra--;
            const size_t start = text_.size();
            write_once(term);
            const size_t written = character_count(std::string_view(text_).substr(start));
            choices_.extra = std::min(choices_.extra, extra - std::min(extra, written));
        } else {
            return;
        }
    }
}

void PatternWriter::write_once(const PatternTerm& term) {
    if (!term.alternatives.empty()) {
        const size_t branch = choices_.branch % term.alternatives.size();
        for (const PatternTerm& part : term.alternatives[branch]) {
            write_term(part);
        }
    } else if (const auto& allowed = characters_for(term.character); !allowed.empty()) {
        const size_t offset = choices_.first + text_.size() * choices_.stride + next_scatter();
        text_ += allowed[offset % allowed.size()];
    }
}

// Lehmer's generator, which stays at 0 once it is there.
size_t PatternWriter::next_scatter() {
    choices_.scatter = choices_.scatter * 48'271 % 2'147'483'647;
    return choices_.scatter;
}

}  // namespace specgate::inline specs
