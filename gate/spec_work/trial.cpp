#include "gate/spec_work/trial.h"

namespace specgate {

void weigh_spec_against_code(const GatedApi& /*api*/, const OpenSide& /*open_trial*/,
                             BothSides& /*sides*/) {}

}  // namespace specgate
