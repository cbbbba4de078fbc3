// Compares the parts of an operation. Each adds what it finds to the ledger.
#pragma once

#include <string>
#include <vector>

#include "specs/diff/ledger.h"

namespace specgate {

// All of it, by the functions below.
void compare_operation(const Operation& before, const Operation& after, Ledger& ledger);

void compare_parameters(const Operation& before, const Operation& after, Ledger& ledger);
void compare_headers(const Response& before, const Response& after, const std::string& name,
                     Ledger& ledger);
void compare_bodies(const Operation& before, const Operation& after, Ledger& ledger);
void compare_contents(const std::vector<Content>& before, const std::vector<Content>& after,
                      const Subject& body, Ledger& ledger);
void compare_examples(const std::vector<Example>& before, const std::vector<Example>& after,
                      const Subject& subject, Ledger& ledger);
void compare_responses(const Operation& before, const Operation& after, Ledger& ledger);
void compare_security(const Operation& before, const Operation& after, Ledger& ledger);

// How a value of the schema looks on the wire. Encodings that write it alike read alike.
std::string describe_encoding(const Encoding& encoding, const Schema* schema);

}  // namespace specgate
