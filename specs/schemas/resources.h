// Finds the schema that a reference names: by file, `$id`, anchor and pointer.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>

#include "specs/documents/document_set.h"
#include "specs/schemas/schema.h"

namespace specgate::inline specs {

// A document, or a schema with an `$id`: the scope of anchors and of relative references.
struct Resource {
    std::string address;
    Node root;
    Dialect dialect = Dialect::draft2020;
    bool validates = true;  // False where its meta-schema leaves out the validation vocabulary.
    bool has_indexed_components = false;
    std::map<std::string, Node> anchors;
    std::map<std::string, Node> dynamic_anchors;
};

class ResourceIndex {
public:
    ResourceIndex(DocumentSet& documents, Dialect dialect);

    // The resource that the schema at `node` belongs to. Registers the ids and anchors below it.
    Resource& resource_of(Node node);

    // The target of the reference at `reference`, which stands in `from`; empty if there is none.
    Node find(Node reference, const Resource& from);

    // As find(), but throws an Error that says what is missing.
    Node resolve(Node reference, const Resource& from);

private:
    Resource& document_resource(const Document& document);
    Resource* find_resource(Node reference, const Resource& from);
    Node follow_pointer(Resource& resource, const std::string& pointer);
    void index_components(Resource& file);
    void index(Node node, Resource& parent);
    Resource& enter(Node node, Resource& parent);
    void read_meta_schema(Node node, Resource& resource);

    DocumentSet& documents_;
    Dialect dialect_;
    std::deque<Resource> resources_;
    std::map<std::string, Resource*> by_address_;
    std::unordered_map<const Json*, Resource*> by_schema_;
};

}  // namespace specgate::inline specs
