#include "../commands.hpp"

int main(int argc, char** argv) { return tactus::tools::pack(argc, argv); }
