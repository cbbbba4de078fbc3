#include "assertions/interpreter/tear_downs.h"

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

TearDowns::TearDowns(Program& program, const Module& module)
    : program_(program),
      is_file_changed_(program.layout().changed().contains(module.file->path())) {}

bool TearDowns::was_read(const Fixture& fixture, const Terms& keywords, const Recorder& recorder) {
    if (is_file_changed_ || !is_function(fixture.function)) {
        return false;
    }
    const Code* code = program_.object_of(fixture.function)->code;
    Hash use = 0;
    for (const Code& parameter : (*code)[0].parts) {
        const auto is_for_it = [&](const Term& one) {
            return one->text == parameter.target().text;
        };
        const Term argument = find_term(keywords, is_for_it);
        use = combine(use, argument ? argument->identity : 0);
    }
    for (const Bypass& bypass : recorder.bypasses()) {
        use = combine(use, identity_of(bypass.when));
    }
    return !uses_.emplace(code, use).second;
}

}  // namespace specgate::inline assertions::reading
