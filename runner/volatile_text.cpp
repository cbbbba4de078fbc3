#include "runner/volatile_text.h"

#include <memory>
#include <stdexcept>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace specgate {
namespace {

// Each branch is replaced by the name of its mark. A route such as /orders/7 looks like a path, so
// one counts only if it starts where checkouts lie, or ends in a file of code.
constexpr std::string_view volatile_values = R"((?x)
    (*:<uuid>) (?<![[:xdigit:]]) [[:xdigit:]]{8} (?:-[[:xdigit:]]{4}){3} -[[:xdigit:]]{12}
  | (*:<uuid>) (?<![[:alnum:]]) [0-9a-f]{12} 4 [0-9a-f]{3} [89ab] [0-9a-f]{15} (?![[:alnum:]])
  | (*:<time>) (?<!\d) (?:
        \d{4}-\d\d-\d\d [T_\ ] \d\d[:-]\d\d (?:[:-]\d\d)? (?:[.,]\d+)? (?:Z|\ ?[+-]\d\d:?\d\d)?
      | (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) ,?\ [\w\ ]{6,12} \d\d:\d\d:\d\d
      | \d\d:\d\d:\d\d [.,]\d{3,9}
      | 20\d\d [01]\d [0-3]\d [T_-]? [0-2]\d [0-5]\d [0-5]\d (?:\d{3})?
      | 1[6-9]\d{8} (?:\d{3}){0,3} (?:\.\d+)?
    ) (?!\d)
  | (*:<address>) (?: \b0x[[:xdigit:]]{9,16}\b | (?<=\ at\ ) 0x[[:xdigit:]]+ )
  | (*:<address>) (?<=[\w;]@) [0-9a-f]{6,8} (?![\w.])
  | (*:<address>) (?<=-byte\ object\ ) <[[:xdigit:]\ .-]+>
  | (*:<port>) (?<=localhost:|127\.0\.0\.1:|\[::1\]:) [3-6]\d{4} \b
  | (*:<tmp>) (?<![\w/.>]) /tmp/ [\w-]+ (?![\w/.-])
  | (*:<dir>/) <dir> (?:/[^/\s\]),:'"]+)* /
  | (*:<dir>/) (?<![\w/.]) [A-Z]: (?:[\\/]+[^\\/\s\]),:'"]+)* [\\/]+
  | (*:<dir>/) (?: file:// | (?<![\w/.>}*:]) (?<!GET\ |PUT\ |POST\ |PATCH\ |DELETE\ |HEAD\ ) )
    (?: (?:/(?:tmp|home|Users|root|private|var|mnt|opt|builds?|work|workspaces?|github|__w))
        (?:/[^/\s\]),:'"]+)+ /
      | (?:/[^/\s\]),:'"]+)+ /
        (?= [\w.-]+ \. (?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|cc|cpp|c|h|php|sh|t|feature) \b
          | phpunit\.xml )
    )
)";

constexpr std::string_view incidental_numbers = R"((?x)
    (*:<line>) (?: (?<=[a-z]:) \d+ (?::\d+)? | (?<=line\ ) \d+ )
  | (*:<duration>) \b \d+ (?:\.\d+)? \ ? (?:[mnu]?s|sec|seconds) \b
)";

PCRE2_SPTR bytes_of(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

class Masks {
public:
    explicit Masks(std::string_view pattern) {
        int error = 0;
        size_t offset = 0;
        code_.reset(pcre2_compile(bytes_of(pattern), pattern.size(), 0, &error, &offset, nullptr));
        if (!code_) {
            throw std::logic_error("a faulty mask at offset " + std::to_string(offset));
        }
        pcre2_jit_compile(code_.get(), PCRE2_JIT_COMPLETE);
    }

    // A text that needs too many steps stays as it is.
    std::string apply(std::string_view text) const {
        constexpr std::string_view mark = "${*MARK}";
        constexpr auto options = PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH;
        std::string masked;
        size_t size = text.size() + 1;
        int outcome = PCRE2_ERROR_NOMEMORY;
        while (outcome == PCRE2_ERROR_NOMEMORY && size > masked.size()) {
            masked.resize(size);
            outcome = pcre2_substitute(code_.get(), bytes_of(text), text.size(), 0, options,
                                       nullptr, nullptr, bytes_of(mark), mark.size(),
                                       reinterpret_cast<PCRE2_UCHAR*>(masked.data()), &size);
        }
        return outcome < 0 ? std::string(text) : masked.erase(size);
    }

private:
    std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> code_{nullptr, pcre2_code_free};
};

}  // namespace

std::string mask_volatile(std::string_view text) {
    static const Masks masks(volatile_values);
    return masks.apply(text);
}

bool say_the_same(std::string_view first, std::string_view second) {
    static const Masks masks(incidental_numbers);
    return first == second ||
           masks.apply(mask_volatile(first)) == masks.apply(mask_volatile(second));
}

}  // namespace specgate
