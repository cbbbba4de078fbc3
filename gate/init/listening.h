// Tells from a program's source how it can be made to listen on $PORT.
#pragma once

#include <string>

#include "gate/init/service.h"

namespace specgate::inline gate::setup {

struct Launch {
    std::string command;
    std::string before_flags;  // Such as the " --" of `npm start -- --port 1`.
};

// Gives the command the variable or the flag that `code` reads. If it reads neither, the service
// gets the `url` of the port that `code` names. `setup` is left empty.
FoundService listening_service(const Launch& launch, const std::string& code);

// A service that is started by `command`, and always listens on `port`.
FoundService service_on_fixed_port(const std::string& command, const std::string& port);

}  // namespace specgate::inline gate::setup
