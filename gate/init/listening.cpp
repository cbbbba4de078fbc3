// The usual ways in which Go and JavaScript programs get their port.
#include "gate/init/listening.h"

#include <fmt/format.h>

#include "gate/init/program_text.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

// Other prefixes, as in DB_PORT, name a port that the program connects to.
std::string variable_in(const std::string& code, const std::string& ending) {
    const std::string name =
        "((?:(?:APP|API|HTTP|SERVER|SERVICE|WEB|LISTEN|BIND|NODE)_)*(?:" + ending + "))";
    for (const std::string& use : {R"([eE]nv\.)" + name + R"(\b)", R"(["'`])" + name + R"(["'`,])",
                                   R"(\b)" + name + R"(\b[^{]*\}\s*=\s*process\.env)"}) {
        if (std::string found = first_capture(code, use); !found.empty()) {
            return found;
        }
    }
    return "";
}

// "--port $PORT". Go's flags take two dashes as well as one.
std::string flag_in(const std::string& code) {
    const std::string definition = R"(\.(?:Int|Uint|String)\w*\((?:&[\w.]+,\s*)?")";
    const std::string port = R"((?:http[-.]?|listen[-.]?|server[-.]?)?port)";
    const std::string address = R"((?:http[-.]?|listen[-.]?)?addr(?:ess)?|listen|http|bind)";
    const std::string with_colon = first_capture(
        code,
        fmt::format(R"re({}({}|{})",\s*(?:"\w",\s*)?"[\w.]*:\d+")re", definition, port, address));
    if (!with_colon.empty()) {
        return fmt::format("--{} {}:$PORT", with_colon,
                           contains(with_colon, "port") ? "" : "127.0.0.1");
    }
    for (const std::string& use :
         {fmt::format(R"re({}({})",.*,)re", definition, port),
          fmt::format(R"(["' ]--({})\b)", port), std::string(R"(\b(port)["']?:\s*\{\s*type:)"),
          std::string(R"(\barg[sv]\.(port)\b)")}) {
        if (const std::string flag = first_capture(code, use); !flag.empty()) {
            return "--" + flag + " $PORT";
        }
    }
    return "";
}

std::string fixed_port_in(const std::string& code) {
    for (const char* use :
         {R"(\.listen\(\s*(?:\{\s*port:\s*)?(\d{2,5})\b)",
          R"re((?:Listen\w*|Run|Start|[aA]ddr\w*)\b.*"[\w.]*:(\d{2,5})")re",
          R"(\b(?:port|Port|PORT)(?::\s*number|\s+int)?\s*:?=\s*["']?:?(\d{2,5})\b)"}) {
        if (std::string port = first_capture(code, use); !port.empty()) {
            return port;
        }
    }
    return "";
}

}  // namespace

FoundService listening_service(const Launch& launch, const std::string& code) {
    if (const std::string variable = variable_in(code, "PORT"); !variable.empty()) {
        return {(variable == "PORT" ? "" : variable + "=$PORT ") + launch.command};
    }
    if (const std::string flag = flag_in(code); !flag.empty()) {
        return {launch.command + launch.before_flags + " " + flag};
    }
    if (const std::string variable = variable_in(code, "ADDR|ADDRESS"); !variable.empty()) {
        return {variable + "=127.0.0.1:$PORT " + launch.command};
    }
    const std::string port = fixed_port_in(code);
    return port.empty() ? FoundService{launch.command}
                        : service_on_fixed_port(launch.command, port);
}

FoundService service_on_fixed_port(const std::string& command, const std::string& port) {
    return {.start = command, .url = "http://127.0.0.1:" + port};
}

}  // namespace specgate::inline gate::setup
