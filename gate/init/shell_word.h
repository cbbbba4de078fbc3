// Quotes a word only where `sh` needs that, since people read and edit the commands that we write.
#pragma once

#include <string>

#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::inline gate::setup {

inline std::string shell_word(const std::string& text) {
    static const Pattern plain(R"(^[\w./:-]+$)");
    return plain.matches(text) ? text : shell_quote(text);
}

}  // namespace specgate::inline gate::setup
