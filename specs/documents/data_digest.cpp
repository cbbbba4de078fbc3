#include "specs/documents/data_digest.h"

#include "specs/documents/document.h"
#include "specs/documents/json_text.h"
#include "support/digest.h"

namespace specgate::inline specs {

std::string digest_of(const std::vector<const Document*>& documents) {
    Digest digest;
    for (const Document* document : documents) {
        digest.add(document->as_json());
    }
    return digest.text();
}

}  // namespace specgate::inline specs
