#include "runner/secrets/variables.h"

#include <cstdlib>

#include "runner/secrets/address.h"
#include "support/error.h"

namespace specgate::inline runner {
namespace {

std::string look_up(const std::string& reference, const Variables& own) {
    const size_t separator = reference.find(":-");
    const std::string name = reference.substr(0, separator);
    const char* inherited = std::getenv(name.c_str());
    std::string value = own.contains(name) ? own.at(name) : (inherited != nullptr ? inherited : "");
    if (!value.empty()) {
        return value;
    }
    if (separator == std::string::npos) {
        throw Error("${" + name + "} is not set, or is empty; export " + name + " and run again");
    }
    return reference.substr(separator + 2);
}

}  // namespace

std::string expand_variables(const std::string& text, const Variables& own) {
    std::string expanded;
    size_t done = 0;
    for (size_t open = 0; (open = text.find("${", done)) != std::string::npos;) {
        const size_t close = text.find('}', open);
        if (close == std::string::npos) {
            throw Error("a ${ is never closed");
        }
        expanded += text.substr(done, open - done);
        expanded += look_up(text.substr(open + 2, close - open - 2), own);
        done = close + 1;
    }
    return expanded + text.substr(done);
}

Variables expand_each(const Variables& written, const Variables& built_in) {
    Variables expanded = built_in;
    for (const auto& [name, value] : written) {
        expanded[name] = expand_variables(value, built_in);
    }
    return expanded;
}

Variables built_in_variables(const Environment& environment) {
    Variables built_in{{"PORT", free_port()}};
    for (const auto& [name, value] : environment) {
        if (value) {
            built_in[name] = *value;
        }
    }
    return built_in;
}

void export_variables(const Variables& variables, Environment& environment) {
    for (const auto& [name, value] : variables) {
        environment[name] = value;
    }
}

}  // namespace specgate::inline runner
