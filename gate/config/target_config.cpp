#include "gate/config/target_config.h"

#include "specs/documents/json_text.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

std::optional<Seconds> read_duration(Node node) {
    if (!node) {
        return std::nullopt;
    }
    const std::string text = node.text();
    const double large_unit = text.ends_with('h') ? 3600 : (text.ends_with('m') ? 60 : 1);
    const double unit = text.ends_with("ms") ? 0.001 : large_unit;
    return Seconds(std::stod(text) * unit);
}

Variables read_variables(Node map) {
    Variables variables;
    for (const auto& [name, value] : map.members()) {
        variables[name] = value.text();
    }
    return variables;
}

// A key with a space in it names operations, and holds the values for those alone.
void read_values(Node map, const std::string& operations, std::vector<FixedValue>& values) {
    for (const auto& [name, node] : map.members()) {
        if (operations.empty() && contains(name, " ") && node.is_object()) {
            read_values(node, name, values);
        } else {
            values.push_back({operations, name, compact_json(node.value()), node.position()});
        }
    }
}

void read_test_keys(Node entry, Target& target) {
    read_values(entry["values"], "", target.values);
    for (const auto& [scheme, secret] : entry["credentials"].members()) {
        target.credentials[scheme] = secret.text();
    }
    target.token_command = entry["token_command"].text();
    RunSettings& settings = target.settings;
    for (const auto& [operations, reason] : entry["exclude"].members()) {
        settings.exclusions.push_back({operations, reason.text(), reason.position()});
    }
    for (const auto& [operations, timeout] : entry["timeouts"].members()) {
        settings.timeouts.push_back({operations, *read_duration(timeout), timeout.position()});
    }
    for (const Node& operations : entry["may_change"].items()) {
        settings.may_change.push_back({operations.text(), operations.position()});
    }
    settings.deletes_any = entry["delete_any"].flag_or(false);
}

}  // namespace

Target read_target(Node entry) {
    Target target{.url = entry["url"].text()};
    if (entry["base_path"].is_text()) {
        target.base_path = entry["base_path"].text();
    }
    for (const auto& [name, value] : entry["headers"].members()) {
        target.headers.push_back({name, value.text()});
    }
    target.variables = read_variables(entry["env"]);
    ServicePlan& service = target.service;
    service.commands = {entry["setup"].text(), entry["reset"].text(), entry["start"].text(),
                        entry["stop"].text()};
    service.ready = entry["ready"].text();
    service.ready_timeout = read_duration(entry["ready_timeout"]);
    Connection& connection = target.settings.connection;
    connection.timeout = read_duration(entry["request_timeout"]).value_or(connection.timeout);
    connection.ca_file = entry["ca_file"].text();
    connection.client_cert = entry["client_cert"].text();
    connection.client_key = entry["client_key"].text();
    read_test_keys(entry, target);
    return target;
}

SuitePlan read_suite_plan(Node entry) {
    SuitePlan plan{entry["setup"].text(), entry["run"].text(), entry["rerun"].text(),
                   read_variables(entry["env"])};
    plan.timeout = read_duration(entry["timeout"]).value_or(plan.timeout);
    return plan;
}

void locate_certificates(Target& target, const std::filesystem::path& root) {
    Connection& connection = target.settings.connection;
    for (std::string* file :
         {&connection.ca_file, &connection.client_cert, &connection.client_key}) {
        *file = file->empty() ? "" : (root / *file).string();
    }
}

}  // namespace specgate::inline gate
