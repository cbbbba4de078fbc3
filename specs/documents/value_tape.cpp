#include "specs/documents/value_tape.h"

#include <algorithm>

#include "specs/documents/value_builder.h"

namespace specgate::inline specs {

void ValueTape::add(Json scalar, int line, std::string_view spelling) {
    if (scalar.is_string()) {
        record_value(Kind::text, line, scalar.get_ref<const std::string&>());
    } else {
        record_value(Kind::scalar, line, spelling);
        scalars_.push_back(std::move(scalar));
    }
}

void ValueTape::open(Json::value_t type, int line) {
    const bool is_object = type == Json::value_t::object;
    record_value(is_object ? Kind::object : Kind::list, line);
    open_.push_back({is_object, is_object, key_hashes_.size()});
}

void ValueTape::close() {
    const auto keys = key_hashes_.begin() + static_cast<ptrdiff_t>(open_.back().first_key);
    std::sort(keys, key_hashes_.end());
    can_wait_ = can_wait_ && std::adjacent_find(keys, key_hashes_.end()) == key_hashes_.end();
    key_hashes_.erase(keys, key_hashes_.end());
    record(Kind::end, 0);
    open_.pop_back();
}

void ValueTape::add_key(std::string_view key, int line) {
    can_wait_ = can_wait_ && (!key.starts_with('$') || key == "$ref");
    key_hashes_.push_back(std::hash<std::string_view>()(key));
    record(Kind::key, line, key);
    open_.back().expects_key = false;
}

void ValueTape::add_merge_key(int line) {
    can_wait_ = false;
    record(Kind::merge_key, line);
    open_.back().expects_key = false;
}

void ValueTape::record(Kind kind, int line, std::string_view text) {
    events_.push_back({line, static_cast<uint32_t>(text.size()), kind});
    texts_ += text;
}

void ValueTape::record_value(Kind kind, int line, std::string_view text) {
    record(kind, line, text);
    if (!open_.empty()) {
        open_.back().expects_key = open_.back().is_object;
    }
}

void ValueTape::play(ValueBuilder& builder) const {
    size_t offset = 0;
    auto scalar = scalars_.begin();
    for (const auto& [line, size, kind] : events_) {
        std::string text = texts_.substr(offset, size);
        offset += size;
        switch (kind) {
            case Kind::text: builder.add(std::move(text), line); break;
            case Kind::scalar: builder.add(*scalar++, line, std::move(text)); break;
            case Kind::list: builder.open(Json::value_t::array, line); break;
            case Kind::object: builder.open(Json::value_t::object, line); break;
            case Kind::end: builder.close(); break;
            case Kind::key: builder.add_key(std::move(text), line); break;
            case Kind::merge_key: builder.add_merge_key(line); break;
        }
    }
}

}  // namespace specgate::inline specs
