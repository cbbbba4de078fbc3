#include "specs/documents/value_builder.h"

#include <algorithm>

#include <fmt/core.h>

#include "specs/documents/json_text.h"
#include "specs/limits.h"
#include "support/error.h"

namespace specgate {

void ValueBuilder::add(Json scalar, int line, std::string spelling) {
    place(std::move(scalar), {line, std::move(spelling)});
}

void ValueBuilder::open(Json::value_t type, int line) {
    if (open_.size() == max_json_depth) {
        fail(line, fmt::format("values are nested more than {} deep", max_json_depth));
    }
    Json& value = place(Json(type), {line});
    open_.push_back({&value});
}

void ValueBuilder::close() {
    Container& container = open_.back();
    if (container.value->is_array()) {
        auto& items = container.value->get_ref<Json::array_t&>();
        for (size_t index = 0; index < items.size(); ++index) {
            note(items[index], std::move(container.items[index]));
        }
    }
    for (const auto& [source, line] : container.merges) {
        merge(*source, *container.value, line);
    }
    open_.pop_back();
}

Json& ValueBuilder::place(Json value, Item item) {
    if (++count_ > max_json_values) {
        fail(item.line, fmt::format("the file holds more than {} values", max_json_values));
    }
    if (open_.empty()) {
        first_line_ = item.line;
        note(*result_.value, std::move(item));
        return *result_.value = std::move(value);
    }
    if (expects_key()) {
        fail(item.line, "a key must be text; if this is text, put it in quotes");
    }
    Container& container = open_.back();
    if (container.value->is_array()) {
        container.items.push_back(std::move(item));
        return container.value->emplace_back(std::move(value));
    }
    Json& member = *std::exchange(container.awaited, nullptr);
    note(member, {.spelling = std::move(item.spelling)});  // It is on the line of its key.
    return member = std::move(value);
}

void ValueBuilder::note(const Json& value, Item item) {
    if (item.line > 1) {
        result_.lines.emplace_back(&value, item.line);
    }
    if (!item.spelling.empty()) {
        result_.spellings[&value] = std::move(item.spelling);
    }
}

// A map's merge() moves its nodes, so the members keep their addresses and lines.
void ValueBuilder::merge(Json& source, Json& object, int line) const {
    if (source.is_object()) {
        object.get_ref<Json::object_t&>().merge(source.get_ref<Json::object_t&>());
    } else if (source.is_array()) {
        for (Json& item : source) {
            merge(item, object, line);
        }
    } else {
        fail(line, "<< merges keys and values, or a list of such");
    }
}

bool ValueBuilder::expects_key() const {
    return !open_.empty() && open_.back().value->is_object() && open_.back().awaited == nullptr;
}

void ValueBuilder::add_key(std::string key, int line) {
    auto& members = open_.back().value->get_ref<Json::object_t&>();
    const auto [member, is_new] = members.try_emplace(std::move(key));
    if (!is_new) {
        const auto first =
            std::ranges::find(result_.lines, &member->second, &std::pair<const Json*, int>::first);
        fail(line, fmt::format("the key \"{}\" is already on line {}; keep one of them",
                               member->first, first == result_.lines.end() ? 1 : first->second));
    }
    open_.back().awaited = &member->second;
    note(member->second, {line});
}

void ValueBuilder::add_merge_key(int line) {
    open_.back().awaited = &merged_.emplace_back();
    open_.back().merges.emplace_back(open_.back().awaited, line);
}

void ValueBuilder::fail(int line, const std::string& message) const {
    throw Error({path_, line}, message);
}

}  // namespace specgate
