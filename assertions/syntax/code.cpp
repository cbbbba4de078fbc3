#include "assertions/syntax/code.h"

#include <algorithm>

#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {

const Code& Code::operator[](size_t index) const {
    static const Code missing;
    return index < parts.size() ? parts[index] : missing;
}

const Code& Code::last_statement() const {
    const bool is_block = shape == Shape::block || shape == Shape::sequence;
    return is_block && !parts.empty() ? parts.back().last_statement() : *this;
}

bool Code::holds(Shape wanted) const {
    return shape == wanted || std::ranges::any_of(parts, [&](const Code& part) {
               return part.shape == Shape::function ? wanted == Shape::function
                                                    : part.holds(wanted);
           });
}

bool Code::mentions(std::string_view plain_names) const {
    const bool is_named = shape == Shape::name || shape == Shape::member;
    if (is_named && is_listed(plain_name(text), plain_names)) {
        return true;
    }
    return std::ranges::any_of(parts, [&](const Code& part) {
        return part.shape != Shape::function && part.mentions(plain_names);
    });
}

bool Code::has_mark(std::string_view plain_names) const {
    return std::ranges::any_of(marks, [&](const Code& mark) { return mark.mentions(plain_names); });
}

const Code* Code::find_part(const std::function<bool(const Code&)>& test) const {
    const Code* found = test(*this) ? this : nullptr;
    for (auto part = parts.begin(); found == nullptr && part != parts.end(); ++part) {
        found = part->find_part(test);
    }
    return found;
}

Code made_at(const Code& place, Shape shape, std::string_view text, Codes parts) {
    return {shape, std::string(text), std::move(parts), {}, place.line, place.last_line};
}

Code call_at(const Code& place, std::string_view callee, Codes arguments) {
    arguments.insert(arguments.begin(), made_at(place, Shape::name, callee));
    return made_at(place, Shape::call, {}, std::move(arguments));
}

}  // namespace specgate::inline assertions::reading
