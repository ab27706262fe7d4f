# shellcheck shell=bash
# Building with CMake. Sourced by ./run.

preset=release

# Prints how many compilers to run at once: one a core, while each has 1.5 GB.
parallel_jobs() {
  if [[ -n ${CMAKE_BUILD_PARALLEL_LEVEL-} ]]; then
    echo "$CMAKE_BUILD_PARALLEL_LEVEL"
    return
  fi
  local jobs bytes job_bytes=1500000000
  jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
  # The machine's free memory, then a container's limit under either version of cgroups.
  for bytes in \
    "$(awk '/^MemAvailable:/ { printf "%.0f", $2 * 1024 }' /proc/meminfo 2>/dev/null)" \
    "$(cat /sys/fs/cgroup/memory.max 2>/dev/null)" \
    "$(cat /sys/fs/cgroup/memory/memory.limit_in_bytes 2>/dev/null)"; do
    if [[ $bytes =~ ^[0-9]+$ ]] && ((bytes / job_bytes < jobs)); then jobs=$((bytes / job_bytes)); fi
  done
  echo $((jobs > 0 ? jobs : 1))
}

# Arguments go to CMake, which remembers them in the preset's folder.
configure() (
  cd "$root" || exit
  [[ ${CI-} != true || $preset != release ]] || set -- "$@" -DSECKILL_WERROR=ON
  cmake --preset "$preset" --log-level=WARNING "$@"
)

compile() (
  cd "$root" || exit
  cmake --build --preset "$preset" --parallel "$(parallel_jobs)" "$@"
)

build_server() {
  need node
  install_web
  configure
  compile --target seckill
}

build_everything() {
  configure -DSECKILL_TESTS=ON
  compile
}

# Leaves one .deb in build/package. Its dependencies are the libraries of the Debian that built it.
build_package() (
  cd "$root" || exit
  rm -rf build/package
  cpack --config build/release/CPackConfig.cmake -B build/package
)
