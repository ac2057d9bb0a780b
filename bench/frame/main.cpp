#include "cases.hpp"

int main(int argc, char** argv) {
    using namespace tactus::bench;
    return Suite::main(argc, argv, "What a frame costs besides the game's own work", [](Suite& suite) {
        measure_schedule(suite);
        measure_physics(suite);
        measure_rollback(suite);
        measure_ui(suite);
        measure_effects(suite);
        measure_pacing(suite);
    });
}
