#include "contracts/checks/check_spec.h"

#include <fmt/format.h>

#include "contracts/messages/examples.h"
#include "contracts/messages/read_examples.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

class SpecChecker {
public:
    std::vector<Remark> check(const Api& api) {
        remarks_ = api.remarks;
        for (const Operation& operation : api.operations) {
            check_names(operation);
            check_messages(operation);
        }
        for (const Schema* schema : api.schemas) {
            check_schema(*schema);
        }
        sort_remarks(remarks_);
        return std::move(remarks_);
    }

private:
    void check_names(const Operation& operation) {
        const Operation* namesake = by_id_.emplace(operation.id, &operation).first->second;
        if (!operation.id.empty() && namesake != &operation) {
            add_breach(operation.position, fmt::format("the operationId {} is also that of {}",
                                                       operation.id, name_of(*namesake)));
        }
        const Operation* twin =
            by_shape_.emplace(shape_of(name_of(operation)), &operation).first->second;
        if (twin != &operation) {
            add_breach(operation.position, fmt::format("no request can tell {} from {}",
                                                       name_of(operation), name_of(*twin)));
        }
        for (const Parameter& parameter : operation.parameters) {
            if (parameter.location == Location::path &&
                !contains(operation.path, "{" + parameter.name + "}")) {
                add_breach(parameter.position, fmt::format("the path {} has no {{{}}}",
                                                           operation.path, parameter.name));
            }
        }
    }

    void check_messages(const Operation& operation) {
        check_examples(operation, operation.parameters, Direction::request);
        if (operation.body) {
            check_examples(operation, operation.body->contents, Direction::request);
        }
        for (const Response& response : operation.responses) {
            check_examples(operation, response.headers, Direction::response);
            check_examples(operation, response.contents, Direction::response);
        }
    }

    // The owners are parameters or contents. A request that shows an error is wrong on purpose.
    template <typename Owner>
    void check_examples(const Operation& operation, const std::vector<Owner>& owners,
                        Direction direction) {
        for (const Owner& owner : owners) {
            for (const Example& example : owner.examples) {
                if (direction == Direction::request && illustrates_error(operation, example.name)) {
                    continue;
                }
                const Node node(*example.document, *example.value);
                const std::string subject =
                    example.name.empty() ? "the example" : "the example " + example.name;
                const ReadExample read = read_example(*example.value, owner, direction);
                add_mismatches(Severity::breach, subject, node, read.mismatches);
                if (direction == Direction::response && node.value().is_structured() &&
                    read.value != node.value()) {
                    remarks_.push_back({Severity::notice, "example", node.position(),
                                        subject + " holds a writeOnly property, which no "
                                                  "response may; the mock leaves it out"});
                }
            }
        }
    }

    void check_schema(const Schema& schema) {
        for (const Node& example : schema.examples) {
            check_own_value(Severity::breach, "the example", example, schema);
        }
        if (schema.default_value && !schema.default_value.value().is_null()) {
            check_own_value(Severity::notice, "the default", schema.default_value, schema);
        }
    }

    // It may be meant for either direction. A Swagger 2.0 parameter is its own schema.
    void check_own_value(Severity severity, const char* subject, Node node, const Schema& schema) {
        const Parameter as_parameter{.encoding = {.explode = false}, .schema = &schema};
        const auto read = [&](Direction direction) {
            return schema.source["in"].is_text()
                       ? read_example(node.value(), as_parameter, direction)
                       : read_example(node.value(), &schema, direction);
        };
        const ReadExample as_response = read(Direction::response);
        if (!as_response.mismatches.empty() && !read(Direction::request).mismatches.empty()) {
            add_mismatches(severity, subject, node, as_response.mismatches);
        }
    }

    void add_mismatches(Severity severity, const std::string& subject, Node node,
                        const std::vector<Mismatch>& mismatches) {
        for (const Mismatch& mismatch : mismatches) {
            remarks_.push_back({severity, "example", node.nearest_to(mismatch.pointer).position(),
                                fmt::format("{} contradicts its schema: {} {}", subject,
                                            mismatch.pointer.empty() ? "it" : mismatch.pointer,
                                            mismatch.problem)});
        }
    }

    void add_breach(const Position& position, const std::string& message) {
        remarks_.push_back({Severity::breach, "spec", position, message});
    }

    std::vector<Remark> remarks_;
    std::map<std::string, const Operation*> by_id_;
    std::map<std::string, const Operation*> by_shape_;
};

}  // namespace

std::vector<Remark> check_spec(const Api& api) {
    return SpecChecker().check(api);
}

}  // namespace specgate::inline contracts
