// Times one evaluator on the files that evaluation.py has written to the current folder.
#include <chrono>
#include <deque>
#include <functional>

#include <fmt/format.h>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "specs/schemas/evaluate.h"
#include "specs/schemas/schema_set.h"
#include "support/files.h"

namespace specgate {
namespace {

using Clock = std::chrono::steady_clock;
using Check = std::function<bool(size_t index)>;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

void report(Clock::time_point start, size_t bodies, int rounds, const Check& check) {
    const double compile = seconds_since(start);
    const Clock::time_point compiled = Clock::now();
    int valid = 0;
    for (int round = 0; round < rounds; ++round) {
        for (size_t index = 0; index < bodies; ++index) {
            valid += check(index) ? 1 : 0;
        }
    }
    fmt::print(R"({{"compile": {}, "evaluate": {}, "valid": {}}})", compile,
               seconds_since(compiled), valid / rounds);
}

void time_specgate(const Json& bodies, int rounds, const EvaluationRules& rules) {
    const Clock::time_point start = Clock::now();
    const DiskTree files(".", ".");
    DocumentSet documents(files);
    SchemaSet set(documents, Dialect::draft2020);
    std::vector<const Schema*> schemas;
    for (const Node& schema : documents.open("schemas.json")["cases"].items()) {
        schemas.push_back(set.compile(schema));
    }
    report(start, bodies.size(), rounds,
           [&](size_t index) { return is_valid(*schemas[index], bodies[index], rules); });
}

void time_valijson(const Json& bodies, int rounds) {
    using Adapter = valijson::adapters::NlohmannJsonAdapter;
    const Clock::time_point start = Clock::now();
    std::deque<valijson::Schema> schemas;
    for (const Json& schema : Json::parse(read_file("inlined.json"))) {
        valijson::SchemaParser().populateSchema(Adapter(schema), schemas.emplace_back());
    }
    valijson::Validator validator;
    report(start, bodies.size(), rounds, [&](size_t index) {
        return validator.validate(schemas[index], Adapter(bodies[index]), nullptr);
    });
}

}  // namespace
}  // namespace specgate

int main(int count, char** arguments) {
    using namespace specgate;
    if (count != 3) {
        fmt::print(stderr, "usage: evaluate_bodies specgate|specgate-without-formats|valijson N\n");
        return 2;
    }
    const std::string evaluator = arguments[1];
    const int rounds = std::stoi(arguments[2]);
    const Json bodies = Json::parse(read_file("bodies.json"));
    if (evaluator == "valijson") {
        time_valijson(bodies, rounds);
    } else {
        time_specgate(bodies, rounds, {.checks_formats = evaluator == "specgate"});
    }
}
