# Writes the header OUTPUT with the text of each of SHADERS. tactus_embed_shaders runs it.
set(code "#pragma once\n\n#include <string_view>\n#include <utility>\n\nnamespace ${NAMESPACE} {\n\n")
set(table "")
foreach(shader IN LISTS SHADERS)
  cmake_path(GET shader STEM name)
  file(READ ${shader} text)
  # Comments and indentation would only lengthen a download. Lines keep their numbers.
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n +" "\n" text "${text}")
  string(APPEND code "inline constexpr std::string_view ${name}_wgsl = R\"wgsl(${text})wgsl\";\n")
  string(APPEND table "    {\"tactus/${name}.wgsl\", ${name}_wgsl},\n")
endforeach()
string(APPEND code "\ninline constexpr std::pair<std::string_view, std::string_view> all[] = {\n${table}};\n")
file(WRITE ${OUTPUT} "${code}\n}\n")
