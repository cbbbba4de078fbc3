#include "cli/commands/command_line.h"
#include "support/parallel.h"

int main(int argc, char** argv) {
    specgate::give_threads_full_stacks();
    return specgate::run_command_line(argc, argv);
}
