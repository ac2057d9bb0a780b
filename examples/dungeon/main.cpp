#include "game.hpp"

int main(int argc, char** argv) { return tactus::launch<dungeon::Game>(argc, argv); }
