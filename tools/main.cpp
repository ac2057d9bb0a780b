#include <cstdio>
#include <string_view>

#include "commands.hpp"

namespace {

constexpr const char* usage =
    R"(usage: tactus view MODEL [flags]       show a glTF, FBX or OBJ file
       tactus edit [SCENE] [flags]     open a scene in the editor
       tactus inspect MODEL [--json]   decode such a file and count what is in it
       tactus pack DIR                 cook a folder of assets into one file
       tactus new DIR                  write a small game, ready to build
       tactus diff FILE FILE           say where two recordings or two states first differ
       tactus relay [--port N]         pass input between the players of any game
       tactus doctor                   report on the GPU, timers, sound, gamepads and sensors
Each command has a --help of its own.
)";

}  // namespace

int main(int argc, char** argv) {
    using namespace tactus::tools;
    const std::string_view command = argc > 1 ? argv[1] : "";
    if (command == "view") return view(argc - 1, argv + 1);
    if (command == "edit") return edit(argc - 1, argv + 1);
    if (command == "inspect") return inspect(argc - 1, argv + 1);
    if (command == "pack") return pack(argc - 1, argv + 1);
    if (command == "new") return new_game(argc - 1, argv + 1);
    if (command == "diff") return diff(argc - 1, argv + 1);
    if (command == "relay") return relay(argc - 1, argv + 1);
    if (command == "doctor") return doctor(argc - 1, argv + 1);
    if (command == "help" || asks_for_help(command)) return print(usage);
    if (argc > 1) std::fprintf(stderr, "tactus: there is no command called '%s'\n", argv[1]);
    std::fputs(usage, stderr);
    return wrong_usage;
}
