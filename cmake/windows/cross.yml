# What ./dev windows-test compiles with. The libraries' headers come from environment.yml.
name: tactus-windows-cross
channels:
  - conda-forge
dependencies:
  - gxx_impl_win-64=15.2.0
