// What a snapshot, or a file of expected data, holds.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace specgate::inline loosening {

struct DataLine {
    std::string text;
    int number = 0;
};

// One expected value. Most files hold one; those of Jest and its like hold many, by name.
struct ExpectedValue {
    int line = 1;
    std::map<std::string, DataLine> keys;  // In JSON and YAML, with the keys around them.
    std::vector<DataLine> parts;           // Its scalars or lines, without layout.
    std::vector<DataLine> rows;            // Where the whole is a table.
};

using ExpectedData = std::map<std::string, ExpectedValue>;

ExpectedData read_expected_data(const std::string& path, const std::string& bytes);

}  // namespace specgate::inline loosening
