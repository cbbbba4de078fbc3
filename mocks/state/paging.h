// Pages of a list, by the names that APIs usually give to their limits, offsets and cursors.
#pragma once

#include <string>

#include "contracts/http/inputs.h"
#include "mocks/answers/reply.h"

namespace specgate::mocks {

struct Page {
    size_t first = 0;
    size_t end = 0;
    size_t size = 0;   // How many a page may hold; 0 for any number.
    size_t total = 0;  // Of all pages.
    size_t number = 1;
};

bool is_about_paging(const std::string& parameter_name);

// A list that is longer than `most`, and that the client does not page through, shows its newest.
Page choose_page(const Inputs& inputs, size_t total, size_t most);

// Sets the counts and the cursors that stand around the list, and the X-Total-Count header.
void describe_page(const Page& page, const Operation& operation, const std::string& list_pointer,
                   Reply& reply);

}  // namespace specgate::mocks
