#include "specs/documents/yaml_aliases.h"

#include "specs/documents/json_text.h"
#include "specs/documents/limits.h"
#include "specs/documents/yaml_scalar.h"

namespace specgate::inline specs {

void AliasPlayer::pass(YamlEvent event, size_t anchor) {
    if (anchor != 0) {
        recordings_.push_back({anchor, tape_.size(), depth_});
    }
    build(event);
    if (!recordings_.empty()) {
        tape_.push_back(std::move(event));
    }
    if (!recordings_.empty() && recordings_.back().depth == depth_) {
        anchors_[recordings_.back().anchor] = {recordings_.back().start, tape_.size()};
        recordings_.pop_back();
    }
}

void AliasPlayer::repeat(size_t anchor, int line) {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
        builder_.fail(line, "an alias is inside its own anchor; use $ref for a cycle");
    }
    const auto [start, end] = found->second;
    repeated_values_ += end - start;
    for (size_t index = start; index < end; ++index) {
        repeated_bytes_ += tape_[index].spelling.size();
    }
    if (repeated_values_ > max_aliased_values || repeated_bytes_ > max_aliased_bytes) {
        builder_.fail(line, "aliases expand to too many values; use $ref instead");
    }
    for (size_t index = start; index < end; ++index) {
        YamlEvent event = tape_[index];
        event.line = builder_.expects_key() && index == start ? line : event.line;
        pass(std::move(event));
    }
}

void AliasPlayer::build(const YamlEvent& event) {
    const auto& [kind, line, spelling] = event;
    if (kind == YamlEvent::list || kind == YamlEvent::object) {
        builder_.open(kind == YamlEvent::list ? Json::value_t::array : Json::value_t::object, line);
        ++depth_;
    } else if (kind == YamlEvent::end) {
        builder_.close();
        --depth_;
    } else if (builder_.expects_key() && kind == YamlEvent::plain && spelling == "<<") {
        builder_.add_merge_key(line);
    } else if (builder_.expects_key()) {
        builder_.add_key(spelling, line);
    } else if (kind == YamlEvent::text) {
        builder_.add(spelling, line);
    } else {
        Json value = spelling.empty() ? Json() : read_plain_scalar(spelling);
        const bool is_spelt_otherwise = !value.is_string() && spelling != compact_json(value);
        builder_.add(std::move(value), line, is_spelt_otherwise ? spelling : "");
    }
}

}  // namespace specgate::inline specs
