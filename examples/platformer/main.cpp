#include "game.hpp"

int main(int argc, char** argv) { return tactus::launch<platformer::Game>(argc, argv); }
