// Reads where an API, a path or an operation is served.
#pragma once

#include <vector>

#include "specs/loader/versions.h"

namespace specgate::inline specs {

// The API's. Each server gives one for every choice of its variables, with the defaults first.
std::vector<Server> read_root_servers(Node root);

// Gives the operation the servers of its own or of its path, if there are any, and the way there.
void read_own_servers(const Loading& loading, Node path_item, Node node, Operation& operation);

}  // namespace specgate::inline specs
