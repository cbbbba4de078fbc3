#include "mocks/state/paging.h"

#include <algorithm>
#include <climits>

#include "mocks/requests/preferences.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/schemas/evaluate.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::mocks {
namespace {

constexpr size_t usual_page_size = 20;

enum class Meaning {
    none,
    size,
    offset,
    number,
    cursor,
    total,
    count,
    pages,
    has_more,
    next,
    previous
};

Meaning meaning_of(const std::string& name) {
    static const std::vector<std::pair<Meaning, std::string>> names{
        {Meaning::size, " limit perpage pagesize maxresults top take pagelimit "},
        {Meaning::offset, " offset skip pageoffset "},
        {Meaning::number, " page pagenumber currentpage "},
        {Meaning::cursor, " cursor after pagetoken "},
        {Meaning::total,
         " total totalcount totalitems totalresults totalelements totalsize xtotalcount "},
        {Meaning::count, " count "},
        {Meaning::pages, " pages totalpages pagecount "},
        {Meaning::has_more, " hasmore hasnext hasnextpage "},
    };
    const std::string word = join(split_words(name), "");
    for (const auto& [meaning, list] : names) {
        if (!word.empty() && contains(list, " " + word + " ")) {
            return meaning;
        }
    }
    return word.starts_with("next")
               ? Meaning::next
               : (word.starts_with("prev") ? Meaning::previous : Meaning::none);
}

const Parameter* find_cursor(const Operation& operation) {
    const auto found = std::ranges::find_if(operation.parameters, [](const Parameter& parameter) {
        return meaning_of(parameter.name) == Meaning::cursor ||
               meaning_of(parameter.name) == Meaning::next;
    });
    return found == operation.parameters.end() ? nullptr : &*found;
}

// What the property should say, best first. A cursor is the offset, where the parameter allows
// that.
std::vector<Json> truths_for(Meaning meaning, const Page& page, const Parameter* cursor) {
    const Json next = std::to_string(page.end);
    const bool can_go_on = page.end < page.total && cursor != nullptr &&
                           (cursor->schema == nullptr || is_valid(*cursor->schema, next));
    switch (meaning) {
        case Meaning::size:
            return {page.size > 0 ? page.size : std::max(page.total, usual_page_size)};
        case Meaning::offset: return {page.first};
        case Meaning::number: return {page.number};
        case Meaning::total:
        case Meaning::count: return {page.total};
        case Meaning::pages: return {page.size > 0 ? (page.total + page.size - 1) / page.size : 1};
        case Meaning::has_more: return {page.end < page.total};
        case Meaning::cursor:
        case Meaning::next: return {can_go_on ? next : Json(), Json()};
        case Meaning::previous: return {Json()};
        case Meaning::none: break;
    }
    return {};
}

void describe_in(const std::string& pointer, const Page& page, const Parameter* cursor,
                 Reply& reply) {
    const Json object = *find_at(reply.value, pointer);
    for (const auto& member : object.items()) {
        const std::string place = pointer + "/" + escape_pointer_token(member.key());
        const std::vector<Json> truths = truths_for(meaning_of(member.key()), page, cursor);
        const auto is_taken = [&](const Json& truth) { return offer_value(reply, place, truth); };
        if (std::ranges::any_of(truths, is_taken)) {
            continue;
        }
        if (!truths.empty() && truths.back().is_null()) {
            Json without = *find_at(reply.value, pointer);
            without.erase(member.key());
            if (!offer_value(reply, pointer, std::move(without))) {
                offer_value(reply, place, "");
            }
        } else if (member.value().is_object()) {
            describe_in(place, page, cursor, reply);
        }
    }
}

}  // namespace

bool is_about_paging(const std::string& parameter_name) {
    return meaning_of(parameter_name) != Meaning::none;
}

Page choose_page(const Inputs& inputs, size_t total, size_t most) {
    std::map<Meaning, size_t> asked;
    size_t first_number = 1;
    for (const auto& [parameter, value] : inputs.parameters) {
        const Meaning meaning = meaning_of(parameter->name);
        const std::optional<int> number = read_number(plain_text(value), 0, INT_MAX);
        if (number && meaning != Meaning::none && parameter->location == Location::query) {
            const bool is_cursor = meaning == Meaning::cursor || meaning == Meaning::next;
            asked[is_cursor ? Meaning::offset : meaning] = static_cast<size_t>(*number);
        }
        const Schema* schema = meaning == Meaning::number ? parameter->schema : nullptr;
        first_number =
            schema && schema->minimum.value && *schema->minimum.value == 0 ? 0 : first_number;
    }
    if (asked.empty()) {
        return {.first = total - std::min(total, most), .end = total, .total = total};
    }
    const size_t usual = asked.contains(Meaning::number) ? usual_page_size : total;
    const size_t size =
        std::min(asked.contains(Meaning::size) ? asked[Meaning::size] : usual, most);
    const size_t number = std::max(asked[Meaning::number], first_number);
    const size_t first = std::min(asked[Meaning::offset] + (number - first_number) * size, total);
    return {first, std::min(first + size, total), size, total, number};
}

void describe_page(const Page& page, const Operation& operation, const std::string& list_pointer,
                   Reply& reply) {
    if (!list_pointer.empty() && reply.value.is_object()) {
        describe_in("", page, find_cursor(operation), reply);
    }
    for (const Header& header : std::vector(reply.headers)) {
        if (meaning_of(header.name) == Meaning::total) {
            offer_header(reply, {header.name, std::to_string(page.total)});
        }
    }
}

}  // namespace specgate::mocks
