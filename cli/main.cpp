#include "cli/commands/command_line.h"
#include "support/system.h"

int main(int argc, char** argv) {
    specgate::prepare_process();
    return specgate::run_command_line(argc, argv);
}
