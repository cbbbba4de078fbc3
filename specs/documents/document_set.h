// The files of one spec, each read once, when a `$ref` first names it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "specs/documents/document.h"
#include "specs/documents/remarks.h"
#include "support/file_tree.h"

namespace specgate::inline specs {

class DocumentSet {
public:
    // `files` is read only by open() and follow(), and need not outlive their last call.
    explicit DocumentSet(const FileTree& files, OnFlaw on_flaw = OnFlaw::refuse)
        : files_(files), remarks_(on_flaw) {}

    // The root of the document at `address`, or an empty node if there is none.
    Node open(const std::string& address, NamedSchemas named = NamedSchemas::built);

    // As open(), for the `$ref` at `reference`, which any Error points to.
    Node open_referenced(const std::string& address, Node reference);

    // Follows `$ref`s that are not schemas: path items, parameters, responses and so on.
    Node follow(Node node);

    // In the order in which they were opened.
    const std::vector<std::string>& paths() const { return paths_; }

    Remarks& remarks() { return remarks_; }

private:
    const FileTree& files_;
    Remarks remarks_;
    std::map<std::string, Document> documents_;
    std::vector<std::string> paths_;
};

// Throws the Error for a `$ref` that leads nowhere.
[[noreturn]] void fail_unresolved(Node reference, const std::string& address);

}  // namespace specgate::inline specs
