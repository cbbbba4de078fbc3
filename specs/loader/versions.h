// The part of loading that differs between versions: an operation's inputs and responses.
#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "specs/api.h"
#include "specs/documents/document_set.h"
#include "specs/schemas/schema_set.h"

namespace specgate {

struct Loading {
    Node root;
    DocumentSet& documents;
    SchemaSet& schemas;
    std::set<std::string> warnings;

    void warn(const Position& position, const std::string& message) {
        warnings.insert(to_string(position) + ": " + message);
    }
};

void read_swagger2_messages(Loading& loading, Node node, const std::vector<Node>& parameters,
                            Operation& operation);
void read_openapi3_messages(Loading& loading, Node node, const std::vector<Node>& parameters,
                            Operation& operation);

// What the versions share.

// A parameter's name, place, position and whether it is required.
Parameter read_parameter_basics(Node node);

// An operation's responses, each with only its status and position, and the node for the rest.
std::vector<std::pair<Response, Node>> responses_of(Loading& loading, Node operation);

}  // namespace specgate
