// The languages that have a grammar. Each is described in the file of its name.
#pragma once

#include "assertions/frameworks/language.h"

namespace specgate::inline assertions::reading {

// clang-format off
namespace cpp { Language language(); }
namespace csharp { Language language(); }
namespace go { Language language(); }
namespace java { Language language(); }
namespace javascript { Language language(); }
namespace kotlin { Language language(); }
namespace php { Language language(); }
namespace python { Language language(); }
namespace ruby { Language language(); }
namespace rust { Language language(); }
// clang-format on

}  // namespace specgate::inline assertions::reading
