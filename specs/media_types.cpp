#include "specs/media_types.h"

#include "support/text.h"

namespace specgate {
namespace {

// A range with a star counts by its length, and so less than any of these.
constexpr size_t has_other_parameters = 1000;
constexpr size_t has_no_parameters = 1001;
constexpr size_t has_same_parameters = 1002;

std::string tight(std::string_view media_type) {
    return replace_all(lowercase(media_type), " ", "");
}

// 0 where the range does not admit the type.
size_t specificity(std::string_view range, std::string_view media_type) {
    if (range == media_type || tight(range) == tight(media_type)) {
        return has_same_parameters;
    }
    const std::string wanted = essence_of(range);
    const std::string actual = essence_of(media_type);
    if (wanted == actual) {
        return contains(range, ";") ? has_other_parameters : has_no_parameters;
    }
    const size_t star = wanted.find('*');
    if (star == std::string::npos) {
        return 0;
    }
    const bool admits = wanted == "*/*" || (actual.starts_with(wanted.substr(0, star)) &&
                                            actual.ends_with(wanted.substr(star + 1)));
    return admits ? wanted.size() : 0;
}

}  // namespace

std::string essence_of(std::string_view media_type) {
    return lowercase(trim(media_type.substr(0, media_type.find(';'))));
}

bool is_json(std::string_view media_type) {
    const std::string essence = essence_of(media_type);
    return essence.ends_with("/json") || essence.ends_with("+json");
}

bool is_json_sequence(std::string_view media_type) {
    const std::string essence = essence_of(media_type);
    return contains(essence, "ndjson") || contains(essence, "jsonl") ||
           essence.ends_with("json-seq") || essence.ends_with("/stream+json") ||
           (is_json(essence) && contains(media_type, "stream="));
}

bool is_stream(std::string_view media_type) {
    const std::string essence = essence_of(media_type);
    return essence == "text/event-stream" || essence == "multipart/x-mixed-replace";
}

const Content* find_content(const std::vector<Content>& contents, std::string_view media_type) {
    const Content* best = nullptr;
    size_t best_specificity = 0;
    for (const Content& content : contents) {
        if (const size_t score = specificity(content.media_type, media_type);
            score > best_specificity) {
            best = &content;
            best_specificity = score;
        }
    }
    return best;
}

}  // namespace specgate
