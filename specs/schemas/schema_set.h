// Compiles schemas from documents, and owns them.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "specs/schemas/resources.h"
#include "specs/schemas/schema.h"

namespace specgate::inline specs {

class SchemaSet {
public:
    SchemaSet(DocumentSet& documents, Dialect dialect);

    // The schema at `node`, with all that it refers to; null for an empty node.
    // A malformed keyword or a reference to nothing is a flaw, which the documents' remarks take.
    const Schema* compile(Node node);

    // Takes in a schema that stands in no document.
    const Schema* adopt(Schema schema);

    std::vector<const Schema*> all() const;

private:
    // Gives a schema its address at once and its keywords later, so cycles need no care.
    const Schema* declare(Node node);
    std::vector<const Schema*> declare_each(Node list);
    std::vector<std::pair<std::string, Node>> members_of(Node node);
    const SchemasByName* dynamic_anchors_of(const Resource& resource);
    Pattern compile_pattern(const std::string& source, Node where);

    void define(Schema& schema);
    void define_references(Schema& schema, const Resource& resource);
    void define_items(Schema& schema);
    void define_properties(Schema& schema);
    void define_dependencies(Schema& schema);
    void define_compositions(Schema& schema);
    void define_discriminator(Schema& schema, const Resource& resource);
    std::map<std::string, Node> heirs_of(Node parent);
    void index_heirs(const Document& document);

    Remarks& remarks_;
    ResourceIndex resources_;
    std::deque<Schema> schemas_;
    std::unordered_map<const Json*, const Schema*> by_source_;
    std::vector<Schema*> undefined_;
    std::map<const Resource*, SchemasByName> dynamic_anchors_;
    std::map<std::string, Pattern> patterns_;
    std::set<std::string> documents_with_known_heirs_;
    std::unordered_map<const Json*, std::map<std::string, Node>> direct_heirs_;
};

}  // namespace specgate::inline specs
