#include "specs/schemas/pending.h"

#include "specs/documents/uri.h"
#include "specs/schemas/children.h"
#include "specs/schemas/schema.h"
#include "support/text.h"

namespace specgate::inline specs {

void warn_of_bare_pending(Node owner, Remarks& remarks) {
    if (owner[pending_key] && !read_pending(owner)) {
        remarks.add(Severity::breach, owner[pending_key].position(),
                    "this mark does not count: x-specgate-pending needs a reason, as text");
    }
}

Pending read_pending(Node owner) {
    const Node mark = owner[pending_key];
    if (!mark.is_text() || trim(mark.text()).empty()) {
        return {};
    }
    return {std::string(trim(mark.text())), mark.position()};
}

Pending find_pending(const std::vector<const Schema*>& schemas) {
    for (const Schema* schema : schemas) {
        if (Pending pending = read_pending(schema->source)) {
            return pending;
        }
    }
    return {};
}

Pending find_pending(const Schema* schema, const std::string& pointer) {
    Conjunction applying{schema};
    for (const std::string& token : pointer_tokens(pointer)) {
        if (Pending pending = find_pending(with_conjuncts(applying))) {
            return pending;
        }
        const Conjunction parents = with_alternatives(applying);
        applying = schemas_of_member(parents, token);
        for (const Schema* parent : parents) {
            applying.push_back(parent->items);
        }
    }
    return find_pending(with_alternatives(applying));
}

}  // namespace specgate::inline specs
