// Reads a spec's paths, in the ways that all versions share.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "specs/loader/versions.h"

namespace specgate::inline specs {

struct OperationList {
    std::map<std::pair<std::string, std::string>, Operation> sorted;  // By path, then method.
    std::vector<std::pair<std::string, Node>> callbacks;  // Unread, with their operation's name.

    std::vector<Operation> take();
};

OperationList read_paths(Loading& loading);

// `path` may also be the name of a webhook.
void read_path_item(Loading& loading, const std::string& path, Node written, OperationList& list);

}  // namespace specgate::inline specs
