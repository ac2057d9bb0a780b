source "$(dirname "$0")/common.sh"

cpack --config "$build/CPackConfig.cmake" -B packed
prefix=$(mktemp -d)
ln -sfn "$prefix" "$unpacked"
tar -xf packed/tactus-*.tar.gz -C "$prefix" --strip-components=1

lacks -rlF -e "$checkout" -e "$environment" "$prefix/lib/cmake"
needs_only "$prefix" "$prefix/bin/tactus"
needs_only "$prefix" "$prefix/bin/tactus-pack"
on_bare_machine ALSOFT_DRIVERS=null "$prefix/bin/tactus" doctor | tee doctor.txt
grep -q adapter doctor.txt

# An empty entry in a search path would load libraries from the working directory.
readelf --dynamic {"$build","$prefix"}/{bin/tactus,bin/tactus-pack,lib/libtactus_governor.so} | grep PATH >paths.txt
lacks -E '\[:|::|:\]' paths.txt
