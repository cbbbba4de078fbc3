#include "specs/documents/value_builder.h"

#include <map>

#include <fmt/core.h>

#include "specs/documents/json_text.h"
#include "support/error.h"

namespace specgate {
namespace {

using MemberLines = std::map<std::string, LineTree>;

// Returns false if `source` is not something that can be merged.
bool merge_into(Json& object, MemberLines& lines, const Json& source,
                const LineTree& source_lines) {
    if (!source.is_structured()) {
        return false;
    }
    auto child_lines = source_lines.children.begin();
    for (auto child = source.begin(); child != source.end(); ++child, ++child_lines) {
        if (source.is_object()) {
            object.emplace(child.key(), *child);
            lines.emplace(child.key(), *child_lines);
        } else if (!merge_into(object, lines, *child, *child_lines)) {
            return false;
        }
    }
    return true;
}

}  // namespace

ValueBuilder::ValueBuilder(std::string path) : path_(std::move(path)) {}

void ValueBuilder::open(Json::value_t type, int line) {
    check_depth(open_.size() + 1, line);
    open_.push_back({.parsed = {.value = Json(type), .lines = {line}}});
}

ParsedValue ValueBuilder::close() {
    Container container = std::move(open_.back());
    open_.pop_back();
    if (container.parsed.value.is_object()) {
        assemble_object(container);
    } else {
        for (ParsedValue& item : container.values) {
            container.parsed.value.push_back(std::move(item.value));
            container.parsed.lines.children.push_back(std::move(item.lines));
        }
    }
    return std::move(container.parsed);
}

void ValueBuilder::assemble_object(Container& object) const {
    MemberLines lines;
    for (size_t index = 0; index < object.keys.size(); ++index) {
        const Key& key = object.keys[index];
        if (key.merges) {
            continue;
        }
        ParsedValue& member = object.values[index];
        member.lines.line = key.line;
        const auto [first, is_new] = lines.emplace(key.name, std::move(member.lines));
        if (!is_new) {
            fail(key.line, fmt::format("the key \"{}\" is already on line {}; keep one of them",
                                       key.name, first->second.line));
        }
        object.parsed.value.emplace(key.name, std::move(member.value));
    }
    for (size_t index = 0; index < object.keys.size(); ++index) {
        const ParsedValue& source = object.values[index];
        if (object.keys[index].merges &&
            !merge_into(object.parsed.value, lines, source.value, source.lines)) {
            fail(object.keys[index].line, "<< merges keys and values, or a list of such");
        }
    }
    for (auto& member : lines) {
        object.parsed.lines.children.push_back(std::move(member.second));
    }
}

void ValueBuilder::add(ParsedValue value) {
    if (open_.empty()) {
        result_ = std::move(value);
        return;
    }
    if (expects_key()) {
        fail(value.lines.line, "a key must be text; if this is text, put it in quotes");
    }
    check_depth(open_.size() + value.depth, value.lines.line);
    Container& container = open_.back();
    container.parsed.size += value.size;
    container.parsed.depth = std::max(container.parsed.depth, value.depth + 1);
    container.values.push_back(std::move(value));
}

bool ValueBuilder::expects_key() const {
    return !open_.empty() && open_.back().parsed.value.is_object() &&
           open_.back().keys.size() == open_.back().values.size();
}

void ValueBuilder::add_key(std::string key, int line) {
    open_.back().keys.push_back({std::move(key), line});
}

void ValueBuilder::add_merge_key(int line) {
    open_.back().keys.push_back({.line = line, .merges = true});
}

void ValueBuilder::check_depth(size_t depth, int line) const {
    if (depth > max_json_depth) {
        fail(line, fmt::format("values are nested more than {} deep", max_json_depth));
    }
}

void ValueBuilder::fail(int line, const std::string& message) const {
    throw Error({path_, line}, message);
}

}  // namespace specgate
