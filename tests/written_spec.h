// Specs and schemas that are written in the test.
#pragma once

#include <string>
#include <utility>

#include "specs/loader/load_api.h"
#include "specs/schemas/schema_set.h"
#include "tests/memory_tree.h"

namespace specgate {

inline Api api_from(const std::string& text, MemoryTree::Files others = {}) {
    others["api.yaml"] = text;
    return load_api(MemoryTree(std::move(others)), "api.yaml");
}

// An API with the one operation POST /things/{id}, whose keys are given in YAML's flow style.
inline Api api_with(const std::string& keys) {
    return api_from("openapi: 3.1.0\npaths:\n  /things/{id}:\n    post: {" + keys + "}\n");
}

class WrittenSchema {
public:
    explicit WrittenSchema(const std::string& text, Dialect dialect = Dialect::draft2020,
                           MemoryTree::Files others = {})
        : files_(with(text, std::move(others))),
          documents_(files_),
          schemas_(documents_, dialect),
          schema_(schemas_.compile(documents_.open("schema.yaml"))) {}

    const Schema& operator*() const { return *schema_; }

private:
    static MemoryTree::Files with(const std::string& text, MemoryTree::Files files) {
        files["schema.yaml"] = text;
        return files;
    }

    MemoryTree files_;
    DocumentSet documents_;
    SchemaSet schemas_;
    const Schema* schema_;
};

// The message of the Error that `action` throws.
template <typename Action>
std::string error_of(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace specgate
