// Asks a service whether it is ready for its first call.
#pragma once

#include <string>

#include "runner/services/http_client.h"

namespace specgate::inline runner {

// What shows that the service is not ready; empty if it is. `path` is tried at the server's root
// and at the API's. Without one, an open port will do.
std::string find_unreadiness(Connection connection, const std::string& path);

}  // namespace specgate::inline runner
