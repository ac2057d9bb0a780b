example_art(dungeon hero.glb)
