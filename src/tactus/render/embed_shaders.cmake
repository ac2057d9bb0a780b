# Writes OUTPUT, a source file that defines each of SHADERS as "tactus/<its name>".
set(code "#include <tactus/render/detail/engine_shaders.hpp>\n\n")
string(APPEND code "void tactus::render::define_engine_shaders(gpu::Shaders& shaders) {\n")
foreach(shader IN LISTS SHADERS)
  cmake_path(GET shader FILENAME name)
  file(READ ${shader} text)
  # Comments and indentation would only lengthen a download. Lines keep their numbers.
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n +" "\n" text "${text}")
  string(APPEND code "    shaders.define(\"tactus/${name}\", R\"wgsl(${text})wgsl\");\n")
endforeach()
file(WRITE ${OUTPUT} "${code}}\n")
