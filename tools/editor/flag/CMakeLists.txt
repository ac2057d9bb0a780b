# What a game links. It is apart from the rest, so that only a program that asks for --edit gets it.
add_library(tactus_editor STATIC edit_flag.cpp)
tactus_export(tactus_editor Editor)
target_link_libraries(tactus_editor PUBLIC Tactus::Tactus PRIVATE Tactus::editor_core)
target_link_options(tactus_editor INTERFACE LINKER:-u,$<$<PLATFORM_ID:Darwin>:_>tactus_edit_flag)
tactus_strict(tactus_editor)
tactus_use_precompiled(tactus_editor tactus_headers)
