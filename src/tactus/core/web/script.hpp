#pragma once

#include <emscripten/em_js.h>

/// Declares the C function `tactus_<part>_<name>`, which calls the method `name` of the page's object `part`.
/// Parameters are numbers and pointers. core/web/program.d.ts lists the parts.
// clang-format off
#define TACTUS_SCRIPT(Return, part, name, ...) \
    EM_JS(Return, tactus_##part##_##name, (__VA_ARGS__), { return Module.parts.part.name(...arguments); })
// clang-format on
