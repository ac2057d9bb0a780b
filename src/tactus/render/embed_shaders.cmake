# Writes OUTPUT, a source file that defines each of SHADERS as "tactus/<its name>".
set(code "#include <tactus/render/detail/engine_shaders.hpp>\n\n")
string(APPEND code "void tactus::render::define_engine_shaders(gpu::Shaders& shaders) {\n")
foreach(shader IN LISTS SHADERS)
  cmake_path(GET shader FILENAME name)
  file(READ ${shader} text)
  string(APPEND code "    shaders.define(\"tactus/${name}\", R\"wgsl(${text})wgsl\");\n")
endforeach()
file(WRITE ${OUTPUT} "${code}}\n")
