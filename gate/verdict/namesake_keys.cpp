#include "gate/verdict/namesake_keys.h"

#include <fmt/format.h>

#include "runner/records/volatile_text.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

using Part = std::string (*)(const Result&);

std::string nothing(const Result& /*result*/) {
    return "";
}

std::string project_of(const Result& result) {
    return result.occurrence.project;
}

std::string folder_of(const Result& result) {
    const std::string& report = result.occurrence.report;
    return project_of(result) + '\n' + report.substr(0, report.rfind('/') + 1);
}

std::string report_of(const Result& result) {
    return project_of(result) + '\n' + result.occurrence.report;
}

// Order tells only while there are as many: a test that is put before the others moves them all.
std::string order_of(const Result& result) {
    return fmt::format("{}/{}", result.occurrence.index, result.occurrence.count);
}

std::string status_of(const Result& result) {
    return std::string(name_of(result.status));
}

std::string failure_of(const Result& result) {
    return status_of(result) +
           (result.signatures.empty() ? "" : mask_likely_random(result.signatures[0].text));
}

}  // namespace

std::vector<PairingKey> namesake_keys(const PairingKey& name_key) {
    std::vector<PairingKey> keys;
    for (const Part place : {report_of, folder_of, project_of, nothing}) {
        for (const Part order : {order_of, nothing}) {
            for (const Part outcome : {failure_of, status_of, nothing}) {
                keys.emplace_back([=](const Result& result) {
                    const std::string name = name_key(result);
                    return name.empty()
                               ? name
                               : join({name, place(result), order(result), outcome(result)}, "\n");
                });
            }
        }
    }
    return keys;
}

std::string describe(const Occurrence& occurrence) {
    std::vector<std::string> parts{occurrence.project, occurrence.report};
    std::erase(parts, "");
    std::string text = parts.empty() ? "" : "in " + join(parts, ", ");
    if (occurrence.count > 1) {
        text += fmt::format("{}{} of {} with this name", text.empty() ? "" : ", ", occurrence.index,
                            occurrence.count);
    }
    return text;
}

}  // namespace specgate::inline gate
