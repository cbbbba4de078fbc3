#include "cli/mcp/pages.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"
#include "support/error.h"
#include "support/text.h"

namespace specgate::inline cli::mcp {

struct Pages::Paged {
    size_t serial = 0;
    Json heading;                                     // What every page repeats.
    std::vector<std::pair<std::string, Json>> items;  // Each with the name of its list.
};

namespace {

// About 4,000 tokens.
constexpr size_t page_size = 16'000;
constexpr size_t max_kept = 16;
constexpr size_t text_per_child = 40;

size_t size_of(const Json& value) {
    return compact_json(value).size();
}

// No container keeps more than `width` children, or lies deeper than that.
Json cut(const Json& value, size_t width, size_t depth = 0) {
    if (value.is_string()) {
        return abbreviate(value.get_ref<const std::string&>(), width * text_per_child);
    }
    if (!value.is_structured()) {
        return value;
    }
    Json kept(value.type());
    for (auto child = value.begin(); child != value.end() && depth < width; ++child) {
        if (kept.size() == (value.is_array() ? width : width * 8)) {
            break;
        }
        Json& place = value.is_array() ? kept.emplace_back() : kept[abbreviate(child.key(), 200)];
        place = cut(*child, width, depth + 1);
    }
    return kept;
}

// A value that is too large for a page is cut, and says so.
Json fitted(const Json& value) {
    Json fitting = value;
    for (size_t width = 128; width > 0 && size_of(fitting) > page_size; width /= 2) {
        fitting = cut(value, width);
        if (fitting.is_object()) {
            fitting["shortened"] = true;
        }
    }
    return fitting;
}

// It takes at least `least` items, so that paging always gets on.
Json fill(Json page, const Pages::Paged& paged, size_t start, size_t least) {
    size_t size = size_of(page);
    for (size_t index = start; index < paged.items.size(); ++index) {
        Json item = fitted(paged.items[index].second);
        size += size_of(item) + 1;
        if (size > page_size && index - start >= least) {
            page["next_cursor"] = fmt::format("{}:{}", paged.serial, index);
            break;
        }
        page[paged.items[index].first].push_back(std::move(item));
    }
    return page;
}

}  // namespace

Json Pages::first(Json result, std::vector<std::string> lists) {
    const auto paged = std::make_shared<Paged>(Paged{++serial_, Json::object()});
    std::erase_if(lists, [&](const std::string& name) { return !result.contains(name); });
    for (const std::string& name : lists) {
        paged->heading["counts"][name] = result[name].size();
        for (Json& item : result[name]) {
            paged->items.emplace_back(name, std::move(item));
        }
        result[name] = Json::array();
    }
    Json page = fitted(result);
    page.update(paged->heading);
    page = fill(std::move(page), *paged, 0, 0);
    if (page.contains("next_cursor")) {
        kept_[serial_] = paged;
    }
    if (kept_.size() > max_kept) {
        kept_.erase(kept_.begin());
    }
    return page;
}

Json Pages::next(const std::string& cursor) const {
    std::istringstream fields(cursor);
    size_t serial = 0;
    char colon = 0;
    size_t start = 0;
    const auto paged = fields >> serial >> colon >> start ? kept_.find(serial) : kept_.end();
    if (paged == kept_.end() || start >= paged->second->items.size()) {
        throw Error("this cursor is unknown or too old; call the tool again without it");
    }
    return fill(paged->second->heading, *paged->second, start, 1);
}

}  // namespace specgate::inline cli::mcp
