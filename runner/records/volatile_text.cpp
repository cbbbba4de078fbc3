#include "runner/records/volatile_text.h"

#include <memory>
#include <stdexcept>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace specgate::inline runner {
namespace {

// Each branch is replaced by the name of its mark. A route such as /orders/7 looks like a path, so
// one counts only if it starts where checkouts lie, or ends in a file of code. The first line
// has all that a branch can start with, which spares most letters the rest.
constexpr std::string_view volatile_values = R"((?x)
  (?=[[:xdigit:][:upper:]</]) (?:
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
    ) )
)";

// A path that a runner has shortened keeps a piece of the checkout's own, so it is masked first.
constexpr std::string_view shortened_paths = R"((?x)
    (*:<path>) (['"]) (?=[^'"]{0,200}/) [^'"]{0,200} (?:\.\.\.|…) [^'"]{0,200} \1
)";

constexpr std::string_view incidental_values = R"((?x)
    (*:<place>) (?<![\w./<>-]) [\w./<>-]{1,200}
        \. (?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|scala|cs|cc|cpp|c|h|hpp|php|sh|exs?|dart|swift|t)
        (?: :\d+ (?::\d+)? | :line\ \d+ | \(\d+(?:,\d+)?\) )
  | (*:<line>) (?<=[Ll]ine\ ) \d+
  | (*:<duration>) \b (?:\d+[hm]){0,2} \d+ (?:\.\d+)? \ ? (?:[mnu]?s|µs|secs?|(?:milli)?seconds?) \b
  | (*:<time>) (?: \bm=\+[\d.]+ | \b\d\d:\d\d:\d\d\b )
  | (*:<endpoint>) (?: localhost | \b\d{1,3}(?:\.\d{1,3}){3} | \[[[:xdigit:]:]+\] | ::1 )
        (?::|',\ ) (?: \d{2,5}\b | <port> )
  | (*:<port>) \b[Pp]ort\W{1,3} \K [1-6]\d{4} \b
  | (*:<host>) \b (?i:host|server|connect(?:ing|ion)?(?:\ to)?) \W{1,3} \K \d{1,3}(?:\.\d{1,3}){3}
  | (*:<pid>) \b (?i:pid|process|goroutine|thread|tid|node(?=:)) \W{1,3} \K \d+
  | (*:<thread>) \bthread\ '[^']{0,500}' (?:\ \(\d+\))?
  | (*:<side>) (?<![[:alpha:]]) (?:base|head) (?![[:alpha:]])
  | (*:<tmp>) (?<=/) \.?tmp [\w-]{6,}
)";

// Words in which digits and letters take turns, shortened words, and readings of a clock.
constexpr std::string_view likely_random_values = R"((?x)
    (*:<path>) <dir> (?:/[\w-]+)? (?![\w/.-]) | (*:<path>) <tmp>
  | (*:<random>) (?<![[:alnum:]]) (?=[[:alnum:]]{8}) (?:
        (?=\d*[a-f]) (?=[a-f]*\d) [0-9a-f]{8,} (?![[:alnum:]])
      | [[:alpha:]]*+ (?:\d++[[:alpha:]]++){2} [[:alnum:]]* )
  | (*:<random>) (?<![\w-]) [\w-]*+ (?:\.\.\.|…) [\w-]+
  | (*:<time>) (?: \b 20\d\d-\d\d-\d\d \b | \( 20\d\d (?:,\ \d+){6} )
  | (*:<host>) \b (?: 10\.\d+ | 172\.(?:1[6-9]|2\d|3[01]) | 192\.168 ) \.\d+\.\d+ \b
  | (*:<measure>) \b \d{3,}\.\d{6,}
  | (*:<measure>) \b \d+\.\d{4,} (?:e-\d+)? (?=\)?\ (?:[<>]|to\ be\ (?:less|below)))
  | (*:<address>) \b (?: 0x[[:xdigit:]]{6,} | \d{14,15} ) \b
)";

constexpr std::string_view names_in_code = R"((?x)
    (?: '[^']*' | "[^"]*" ) (*SKIP) (*FAIL)
  | (*:_) \b [[:alpha:]_] [\w.]*
)";

constexpr std::string_view report_numbers = R"((?xi)
    (*:<n>) (?:shard|part|partition|chunk|split|slice|batch|group|worker|gw) [\W_]? \K
        \d+ (?:[\W_]?(?:of)?[\W_]?\d+)?
  | (*:<n>) \d{5,}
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

std::string mask_incidental(std::string_view line) {
    static const Masks paths(shortened_paths);
    static const Masks values(incidental_values);
    return values.apply(mask_volatile(paths.apply(line)));
}

std::string mask_likely_random(std::string_view text) {
    static const Masks masks(likely_random_values);
    return masks.apply(text);
}

std::string mask_names(std::string_view code) {
    static const Masks masks(names_in_code);
    return masks.apply(code);
}

std::string mask_report_path(std::string_view path) {
    static const Masks masks(report_numbers);
    return masks.apply(mask_likely_random(mask_volatile(path)));
}

}  // namespace specgate::inline runner
