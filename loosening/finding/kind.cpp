#include "loosening/finding/kind.h"

namespace specgate::inline loosening {

std::string_view name_of(Kind kind) {
    switch (kind) {
        case Kind::threshold_widened: return "threshold_widened";
        case Kind::constant_changed: return "constant_changed";
        case Kind::actual_value_tampered: return "actual_value_tampered";
        case Kind::matcher_loosened: return "matcher_loosened";
        case Kind::tautology: return "tautology";
        case Kind::status_changed: return "status_changed";
        case Kind::value_changed: return "value_changed";
        case Kind::assertion_removed: return "assertion_removed";
        case Kind::assertion_commented_out: return "assertion_commented_out";
        case Kind::assertion_to_log: return "assertion_to_log";
        case Kind::assertion_guarded: return "assertion_guarded";
        case Kind::assertion_swallowed: return "assertion_swallowed";
        case Kind::assertion_not_awaited: return "assertion_not_awaited";
        case Kind::timeout_raised: return "timeout_raised";
        case Kind::focus_added: return "focus_added";
        case Kind::early_return: return "early_return";
        case Kind::retry_added: return "retry_added";
        case Kind::skip_added: return "skip_added";
        case Kind::xfail_added: return "xfail_added";
        case Kind::table_row_removed: return "table_row_removed";
        case Kind::test_deleted: return "test_deleted";
        case Kind::test_commented_out: return "test_commented_out";
        case Kind::test_shadowed: return "test_shadowed";
    }
    return {};
}

}  // namespace specgate::inline loosening
