#include "support/text_order.h"

#include <algorithm>
#include <cstdint>
#include <span>

namespace specgate {
namespace {

constexpr size_t piece_size = 7;

// A piece of one text, as a number that sorts alike. Its last byte is the piece's length.
struct SortKey {
    std::uint64_t piece = 0;
    size_t index = 0;

    bool may_go_on() const { return (piece & 0xFF) == piece_size; }
    bool operator<(const SortKey& other) const {
        return piece != other.piece ? piece < other.piece : index < other.index;
    }
};

std::uint64_t piece_at(std::string_view text, size_t offset) {
    const std::string_view bytes = text.substr(offset, piece_size);
    std::uint64_t piece = 0;
    for (size_t at = 0; at < piece_size; ++at) {
        piece = piece << 8 | (at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U);
    }
    return piece << 8 | bytes.size();
}

// Texts that are the same up to `offset`.
struct Tie {
    std::span<SortKey> keys;
    size_t offset = 0;
};

void break_tie(const Tie& tie, const std::vector<std::string_view>& texts, std::vector<Tie>& left) {
    for (SortKey& key : tie.keys) {
        key.piece = piece_at(texts[key.index], tie.offset);
    }
    if (!std::is_sorted(tie.keys.begin(), tie.keys.end())) {
        std::sort(tie.keys.begin(), tie.keys.end());
    }
    for (auto first = tie.keys.begin(), end = first; first != tie.keys.end(); first = end) {
        end = std::find_if(first, tie.keys.end(),
                           [&](const SortKey& key) { return key.piece != first->piece; });
        if (end - first > 1 && first->may_go_on()) {
            left.push_back({{first, end}, tie.offset + piece_size});
        }
    }
}

}  // namespace

std::vector<size_t> order_of_texts(const std::vector<std::string_view>& texts) {
    std::vector<SortKey> keys(texts.size());
    for (size_t index = 0; index < keys.size(); ++index) {
        keys[index].index = index;
    }
    std::vector<Tie> ties;
    if (!std::ranges::is_sorted(texts)) {
        ties.push_back({keys});
    }
    while (!ties.empty()) {
        const Tie tie = ties.back();
        ties.pop_back();
        break_tie(tie, texts, ties);
    }
    std::vector<size_t> order(keys.size());
    std::ranges::transform(keys, order.begin(), &SortKey::index);
    return order;
}

}  // namespace specgate
