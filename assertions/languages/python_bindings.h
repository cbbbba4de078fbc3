// The Python statements that bind a name. Each is lowered to a declaration, which runs in its turn.
#pragma once

#include "assertions/interpreter/layout.h"

namespace specgate::inline assertions::reading::python {

Code lower_assignment(const Node& node, const Lowering& lowering);
Code lower_function(const Node& node, const Lowering& lowering);
Code lower_decorated(const Node& node, const Lowering& lowering);
Code lower_import(const Node& node, const Lowering& lowering);

// The files that `import name` may mean, the likeliest first. A relative name keeps its dots.
std::vector<std::string> paths_of_import(std::string_view name, std::string_view importer,
                                         const Layout& layout);

}  // namespace specgate::inline assertions::reading::python
