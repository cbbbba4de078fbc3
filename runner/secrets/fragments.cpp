#include "runner/secrets/fragments.h"

#include <algorithm>
#include <cctype>

#include "support/text.h"

namespace specgate::inline runner {
namespace {

// All in letters and digits.
constexpr size_t seed_length = 4;
constexpr size_t short_piece = 8;
constexpr size_t long_piece = 16;

// A run of letters that a secret and a text have in common.
struct Piece {
    std::string_view letters;
    bool starts_secret = false;
    bool ends_secret = false;
    TextSpan span;
};

// Words seldom go back and forth between letters, digits and capitals.
bool looks_random(std::string_view letters) {
    constexpr int enough_turns = 3;
    int turns = 0;
    for (size_t at = 1; at < letters.size(); ++at) {
        const unsigned char before = letters[at - 1];
        const unsigned char letter = letters[at];
        const bool changes_kind = (std::isdigit(before) != 0) != (std::isdigit(letter) != 0);
        turns += changes_kind || (std::islower(before) != 0 && std::isupper(letter) != 0) ? 1 : 0;
    }
    return turns >= enough_turns;
}

bool is_word_edge(std::string_view text, size_t at) {
    return at == 0 || at == text.size() ||
           std::isalnum(static_cast<unsigned char>(text[at - 1])) == 0 ||
           std::isalnum(static_cast<unsigned char>(text[at])) == 0;
}

// What remains of a secret that was shortened to "start...", "...end" or "...middle...".
bool is_remnant(const Piece& piece, std::string_view text) {
    std::string_view before = text.substr(0, piece.span.start);
    std::string_view after = text.substr(piece.span.end);
    constexpr std::string_view trimmings = "\"' -_/+=";
    before.remove_suffix(before.size() - (before.find_last_not_of(trimmings) + 1));
    after.remove_prefix(std::min(after.find_first_not_of(trimmings), after.size()));
    const bool is_cut_before = before.ends_with("...") || before.ends_with("…");
    const bool is_cut_after = after.starts_with("...") || after.starts_with("…");
    if (piece.letters.size() >= short_piece) {
        return is_cut_before || is_cut_after;
    }
    return (is_cut_after && piece.starts_secret && is_word_edge(text, piece.span.start)) ||
           (is_cut_before && piece.ends_secret && is_word_edge(text, piece.span.end));
}

bool is_whole_and_escaped(const Piece& piece, std::string_view text) {
    const std::string_view written =
        text.substr(piece.span.start, piece.span.end - piece.span.start);
    return piece.starts_secret && piece.ends_secret &&
           written.find_first_of("%\\&'\n\x1b") != std::string_view::npos;
}

bool gives_away(const Piece& piece, std::string_view text) {
    const size_t length = piece.letters.size();
    return length >= long_piece || (length >= short_piece && looks_random(piece.letters)) ||
           is_whole_and_escaped(piece, text) || is_remnant(piece, text);
}

size_t common_length(std::string_view left, std::string_view right) {
    const auto is_same = [](unsigned char first, unsigned char second) {
        return std::tolower(first) == std::tolower(second);
    };
    return static_cast<size_t>(std::ranges::mismatch(left, right, is_same).in1 - left.begin());
}

}  // namespace

void FragmentFinder::add(std::string_view secret) {
    const std::string letters = skeleton_of(secret).letters;
    if (std::ranges::count(skeletons_, letters) > 0) {
        return;
    }
    for (size_t offset = 0; offset + seed_length <= letters.size(); ++offset) {
        seeds_.emplace(lowercase(letters.substr(offset, seed_length)),
                       Seed{skeletons_.size(), offset});
    }
    skeletons_.push_back(letters);
}

std::vector<TextSpan> FragmentFinder::find_in(std::string_view text) const {
    const Skeleton skeleton = seeds_.empty() ? Skeleton() : skeleton_of(text);
    const std::string lower_case = lowercase(skeleton.letters);
    const std::string_view letters = lower_case;
    std::vector<TextSpan> spans;
    for (size_t at = 0; at + seed_length <= letters.size(); ++at) {
        const auto [first, last] = seeds_.equal_range(letters.substr(at, seed_length));
        for (auto seed = first; seed != last; ++seed) {
            const std::string_view secret = skeletons_[seed->second.secret];
            const size_t offset = seed->second.offset;
            if (at > 0 && offset > 0 && letters[at - 1] == std::tolower(secret[offset - 1])) {
                continue;  // This piece was met a letter earlier.
            }
            const size_t length = common_length(secret.substr(offset), letters.substr(at));
            const Piece piece{secret.substr(offset, length),
                              offset == 0,
                              offset + length == secret.size(),
                              {skeleton.offsets[at], skeleton.offsets[at + length - 1] + 1}};
            if (gives_away(piece, text)) {
                spans.push_back(piece.span);
            }
        }
    }
    return spans;
}

}  // namespace specgate::inline runner
