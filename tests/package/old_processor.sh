source "$(dirname "$0")/common.sh"

if ! command -v qemu-x86_64 >/dev/null; then
  echo "this needs qemu-user" && exit 77
fi
# The first has no AVX at all, and the second has AVX but not AVX2.
for processor in Nehalem SandyBridge; do
  fails_with "needs a processor with AVX2" qemu-x86_64 -cpu $processor "$unpacked/bin/tactus" --help
done
qemu-x86_64 -cpu Haswell "$unpacked/bin/tactus" --help 2>/dev/null | grep -q usage
