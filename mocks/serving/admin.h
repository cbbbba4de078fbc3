// The mock's own routes, under /__specgate/.
#pragma once

#include "mocks/serving/memory.h"

namespace specgate::mocks {

bool is_for_admin(const HttpRequest& request);

// Throws a Refusal.
HttpResponse answer_admin(const HttpRequest& request, const LoadedSpec& loaded,
                          Mock::Memory& memory);

}  // namespace specgate::mocks
