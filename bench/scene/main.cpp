#include "cubes.hpp"

int main(int argc, char** argv) {
    using namespace tactus::bench;
    return Suite::main(argc, argv, "Moving and drawing scenes, beside Ogre-Next and EnTT", [](Suite& suite) {
        measure_cubes(suite);
        measure_hierarchy(suite);
        measure_files(suite);
        measure_snapshots(suite);
        measure_editor(suite);
    });
}
