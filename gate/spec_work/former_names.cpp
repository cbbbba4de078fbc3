#include "gate/spec_work/former_names.h"

namespace specgate {

RunRecord with_former_ids(RunRecord head, const SpecDiff& /*diff*/) {
    return head;
}

}  // namespace specgate
