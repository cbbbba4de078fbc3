#include "specs/documents/value_builder.h"

#include <algorithm>

#include <fmt/format.h>

#include "specs/documents/json_text.h"
#include "specs/documents/limits.h"

namespace specgate::inline specs {

Error too_many_values(const Position& position) {
    return {position, fmt::format("the file holds more than {} values", max_json_values)};
}

void ValueBuilder::add(Json scalar, int line, std::string spelling) {
    admit_value(line);
    next_ = Part::other;
    if (tape_) {
        tape_->add(std::move(scalar), line, spelling);
    } else {
        place(std::move(scalar), {line, std::move(spelling)});
    }
}

void ValueBuilder::open(Json::value_t type, int line) {
    if (open_.size() + (tape_ ? tape_->depth() : 0) == max_json_depth) {
        fail(line, fmt::format("values are nested more than {} deep", max_json_depth));
    }
    admit_value(line);
    const Part part = std::exchange(next_, Part::other);
    if (tape_) {
        tape_->open(type, line);
    } else if (part == Part::named_schema) {
        tape_.emplace().open(type, key_line_);
    } else {
        open_.push_back({&place(Json(type), {line}), part});
    }
}

void ValueBuilder::close() {
    if (tape_) {
        tape_->close();
        if (tape_->depth() == 0) {
            put_tape_away();
        }
        return;
    }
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

void ValueBuilder::put_tape_away() {
    const ValueTape tape = *std::exchange(tape_, std::nullopt);
    if (tape.can_wait()) {
        // The copy has no spare capacity.
        result_.tapes.emplace(&place(Json(Json::value_t::discarded), {}), tape);
    } else {
        const size_t count = std::exchange(count_, 0);  // Its values were counted as they came.
        tape.play(*this);
        count_ = count;
    }
}

ValueBuilder::Part ValueBuilder::part_at(Part parent, std::string_view key) {
    if (parent == Part::spec && key == "components") {
        return Part::components;
    }
    if ((parent == Part::spec && key == "definitions") ||
        (parent == Part::components && key == "schemas")) {
        return Part::named_schemas;
    }
    return parent == Part::named_schemas ? Part::named_schema : Part::other;
}

void ValueBuilder::admit_value(int line) {
    if (++count_ > max_json_values) {
        throw too_many_values({path_, line});
    }
    if (expects_key()) {
        fail(line, "a key must be text; if this is text, put it in quotes");
    }
}

Json& ValueBuilder::place(Json value, Item item) {
    if (open_.empty()) {
        first_line_ = item.line;
        note(*result_.value, std::move(item));
        return *result_.value = std::move(value);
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
    if (tape_) {
        return tape_->expects_key();
    }
    return !open_.empty() && open_.back().value->is_object() && open_.back().awaited == nullptr;
}

void ValueBuilder::add_key(std::string key, int line) {
    if (tape_) {
        tape_->add_key(key, line);
        return;
    }
    next_ = part_at(open_.back().part, key);
    key_line_ = line;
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
    if (tape_) {
        tape_->add_merge_key(line);
        return;
    }
    open_.back().awaited = &merged_.emplace_back();
    open_.back().merges.emplace_back(open_.back().awaited, line);
}

void ValueBuilder::fail(int line, const std::string& message) const {
    throw Error({path_, line}, message);
}

}  // namespace specgate::inline specs
