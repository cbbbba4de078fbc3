#include "contracts/cases/complaints.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <vector>

#include "specs/documents/json_text.h"
#include "support/text.h"
#include "support/unicode.h"
#include "support/words.h"

namespace specgate::inline contracts {
namespace {

constexpr size_t max_complaint_bytes = 2'000;

// A shorter name or value may be a part of any word.
constexpr size_t min_telling_length = 5;

// A name counts where its value is a list or is nested, as in {"errors": {"email": "is missing"}}.
void add_sentences(const Json& value, int depth, std::vector<std::string>& sentences) {
    if (value.is_string() && !plain_text(value).starts_with("http")) {
        sentences.push_back(plain_text(value));
    }
    for (auto inner = value.begin(); value.is_structured() && inner != value.end(); ++inner) {
        if (value.is_object() && (depth == 1 || (depth == 0 && inner->is_array()))) {
            sentences.push_back(inner.key());
        }
        add_sentences(*inner, depth + (value.is_array() ? 2 : 1), sentences);
    }
}

}  // namespace

std::string complaint_in(const HttpResponse& refusal) {
    std::vector<std::string> sentences;
    if (const std::optional<Json> body = parse_json(refusal.body)) {
        add_sentences(*body, 0, sentences);
    } else {
        sentences.push_back(refusal.body);
    }
    return repair_utf8(join(sentences, "\n").substr(0, max_complaint_bytes));
}

std::string gist_of(const std::string& complaint, const Inputs& sent) {
    std::string gist = complaint;
    for (const Place& place : places_of_scalars(sent)) {
        if (const std::string text = plain_text(*find_value(sent, place)); !text.empty()) {
            gist = replace_all(std::move(gist), text, "");
        }
    }
    std::erase_if(gist, [](unsigned char byte) { return std::isalpha(byte) == 0; });
    return gist;
}

bool is_about(const std::string& complaint, const Inputs& sent, const Place& member) {
    const std::vector<std::string> words = split_words(complaint);
    const std::string name = join(split_words(name_of(member)), "");
    const bool is_named =
        name.size() >= min_telling_length
            ? contains(join(words, ""), name)
            : std::ranges::any_of(words, [&](const std::string& word) { return word == name; });
    const Json* value = find_value(sent, member);
    const std::string text = value != nullptr && value->is_string() ? plain_text(*value) : "";
    return is_named || (text.size() >= min_telling_length && contains(complaint, text));
}

bool spells_path(const std::string& complaint, const Place& member) {
    return parent_of(member) != Place() &&
           contains(join(split_words(complaint), ""), join(split_words(member.pointer), ""));
}

}  // namespace specgate::inline contracts
