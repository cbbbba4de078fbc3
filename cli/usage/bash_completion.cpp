// The completion script for bash: a table of what may follow what, and a function that reads it.
#include <fmt/format.h>

#include "cli/usage/usage.h"
#include "support/text.h"

namespace specgate::inline cli::usage {
namespace {

constexpr const char* bash_opening = R"bash(# Completes specgate's commands in bash.

# Sets `offers` to what may follow a command, or a command's flag. It fails for any other words.
_specgate_offers() {
  case $1 in
)bash";

constexpr const char* bash_closing = R"bash(    *) return 1 ;;
  esac
}

_specgate() {
  # COMP_WORDS is also split at "=". The dot keeps an empty last word.
  local words word offers command=specgate
  # shellcheck disable=SC2162
  read -a words <<<"${COMP_LINE:0:COMP_POINT}."
  local current=${words[-1]%.} previous=${words[-2]}
  for word in "${words[@]:1:${#words[@]}-2}"; do
    if [[ $word != -* ]] && _specgate_offers "$command $word"; then command+=" $word"; fi
  done

  if [[ $current == --*=* ]]; then
    _specgate_offers "$command ${current%%=*}" || return 0
    current=${current#*=}
  elif [[ $previous == -?* ]] && _specgate_offers "$command $previous"; then
    :
  elif [[ $current == -* ]]; then
    _specgate_offers "$command -"
  else
    _specgate_offers "$command"
  fi

  if [[ $offers == FILE || ($offers == *= && $current == *=*) ]]; then
    compopt -o default
  elif [[ $offers == DIR ]]; then
    compopt -o dirnames
  else
    if [[ $offers == *= ]]; then compopt -o nospace; fi
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$current")
  fi
}

complete -F _specgate specgate
)bash";

std::string bash_offers(const Parameter& parameter) {
    switch (parameter.offer) {
        case Offer::file: return "FILE";
        case Offer::folder: return "DIR";
        default: return join(parameter.choices, " ");
    }
}

std::string bash_row(const std::string& words, const std::string& offers) {
    return fmt::format("    {}) offers={} ;;\n", shell_quote(words), shell_quote(offers));
}

std::string bash_offers_after(const Usage& command) {
    if (!command.arguments.empty()) {
        return bash_offers(command.arguments.front());
    }
    std::vector<std::string> names;
    names.reserve(command.subcommands.size());
    for (const Usage& subcommand : command.subcommands) {
        names.push_back(subcommand.name);
    }
    return join(names, " ");
}

std::string bash_rows(const Usage& command) {
    std::string rows = bash_row(command.path, bash_offers_after(command));
    std::vector<std::string> names;
    for (const Parameter& flag : command.flags) {
        for (const std::string& name : flag.names) {
            names.push_back(name);
            if (!flag.placeholder.empty()) {
                rows += bash_row(command.path + " " + name, bash_offers(flag));
            }
        }
    }
    return rows + bash_row(command.path + " -", join(names, " "));
}

}  // namespace

std::string bash_completion(const Usage& program) {
    std::string script = bash_opening;
    for (const Usage* command : flattened(program)) {
        script += bash_rows(*command);
    }
    return script + bash_closing;
}

}  // namespace specgate::inline cli::usage
