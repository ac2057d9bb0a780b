# Lowest first: a module includes only those above it in this list.
add_subdirectory(core)
add_subdirectory(control)
add_subdirectory(ecs)
add_subdirectory(frame)
add_subdirectory(assets)
add_subdirectory(input)
add_subdirectory(gpu)
add_subdirectory(platform)
