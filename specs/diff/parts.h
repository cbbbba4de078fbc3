// Compares the parts of an operation. Each adds what it finds to the ledger.
#pragma once

#include <string>
#include <vector>

#include "specs/diff/ledger.h"

namespace specgate::inline specs {

// All of it, by the functions below.
void compare_operation(const Operation& before, const Operation& after, Ledger& ledger);

void compare_parameters(const Operation& before, const Operation& after, Ledger& ledger);
void compare_headers(const Versions<std::vector<Parameter>>& headers, const Subject& owner,
                     Ledger& ledger);
void compare_reserved(const Encoding& before, const Encoding& after, const Subject& subject,
                      Ledger& ledger);
void compare_bodies(const Operation& before, const Operation& after, Ledger& ledger);
void compare_contents(const std::vector<Content>& before, const std::vector<Content>& after,
                      const Subject& body, Ledger& ledger);
void compare_fields(const Content& before, const Content& after, Direction message, Ledger& ledger);
void compare_xml(Versions<const Schema*> schemas, const Subject& body, Ledger& ledger);
void compare_examples(const std::vector<Example>& before, const std::vector<Example>& after,
                      const Subject& subject, Ledger& ledger);
void compare_responses(const Operation& before, const Operation& after, Ledger& ledger);
void compare_security(const Operation& before, const Operation& after, Ledger& ledger);

std::string describe_base_path(const Server& server);

// What is left of two paths without the end that they share.
Versions<std::string> leads_of(const Operation& before, const Operation& after);

// Each version has at least one server.
void compare_servers(const Versions<std::vector<Server>>& servers,
                     const Versions<std::string>& leads, Ledger& ledger);

// "request" or "response", with which many rules' names start.
inline const char* noun_of(Direction message) {
    return message == Direction::request ? "request" : "response";
}

// How a value of the schema looks on the wire. Encodings that write it alike read alike.
std::string describe_encoding(const Encoding& encoding, const Schema* schema);

}  // namespace specgate::inline specs
