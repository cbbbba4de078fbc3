// Whatever is read as YAML is a JSON value: written as JSON and read again, it is the same.
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "specs/documents/document.h"
#include "specs/documents/json_text.h"
#include "tests/fuzz/target.h"

namespace specgate {

void read_fuzzed(const std::string& input) {
    const Document document("fuzzed.yaml", input);
    const std::string written = document.root().value().dump();
    const std::optional<Json> again = parse_json(written);
    if (!again || again->dump() != written) {
        throw std::logic_error("this is not read back as it is: " + written);
    }
    if (Document("fuzzed.yaml", input, NamedSchemas::on_demand).as_json() != written) {
        throw std::logic_error("this differs when its schemas are built on demand: " + written);
    }
}

}  // namespace specgate
