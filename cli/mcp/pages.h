// Cuts results into pages that fit a model's context.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "support/json.h"

namespace specgate::inline cli::mcp {

class Pages {
public:
    // The first page: all that is no list, the `counts` of the lists, and as much of them as fits,
    // in the order of `lists`. If there is more, it has a `next_cursor`.
    Json first(Json result, std::vector<std::string> lists);

    // Throws an Error for a cursor that is unknown, or is of a result too old to be kept.
    Json next(const std::string& cursor) const;

    struct Paged;

private:
    std::map<size_t, std::shared_ptr<const Paged>> kept_;
    size_t serial_ = 0;
};

}  // namespace specgate::inline cli::mcp
