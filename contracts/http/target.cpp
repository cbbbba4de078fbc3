#include "contracts/http/target.h"

namespace specgate::inline contracts {

std::string path_of(std::string_view target) {
    return std::string(target.substr(0, target.find('?')));
}

std::string query_of(std::string_view target) {
    const size_t mark = target.find('?');
    return mark == std::string_view::npos ? "" : std::string(target.substr(mark + 1));
}

}  // namespace specgate::inline contracts
