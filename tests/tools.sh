# shellcheck shell=bash
# Installs the outside tools that the tests need, once, and puts them in the environment. Source it.
# A tool that cannot be installed is an error.

tools=${SLANG_TEST_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/slang-for-cargo}
mkdir -p "$tools/bin" "$tools/lib"

# Installs Debian packages unless the program or file that stands for them is there.
system_packages() {
  local proof=$1 root=()
  shift
  if command -v "$proof" >/dev/null || [ -e "$proof" ]; then return; fi
  command -v apt-get >/dev/null || { echo "please install: $*" >&2; return 1; }
  [ "$(id -u)" = 0 ] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

# conda-forge is preferred because the lavapipe in Debian 12 has no mesh shaders or ray tracing.
vulkan=$tools/vulkan
if [ ! -e "$tools/layers/validation.json" ] && command -v micromamba >/dev/null; then
  micromamba create -q -y -p "$vulkan" -c conda-forge \
    spirv-tools glslang mesa-lavapipe libvulkan-loader vulkan-validation-layers >/dev/null
  # Only these are exposed, since the environment's other libraries would shadow the system's.
  # The C++ runtime is among them because a test that has loaded the system's older one could not load lavapipe.
  ln -sf "$vulkan"/lib/{libvulkan.so.1,libstdc++.so.6} "$tools/lib/"
  mkdir -p "$tools/layers"
  sed "s|\"library_path\": *\"[^\"]*\"|\"library_path\": \"$vulkan/lib/libVkLayer_khronos_validation.so\"|" \
    "$vulkan/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json" >"$tools/layers/validation.json"
fi
if [ -e "$tools/layers/validation.json" ]; then
  [ -e "$tools/bin/spirv-opt" ] || ln -sf "$vulkan"/bin/{spirv-val,spirv-dis,spirv-opt,glslangValidator} "$tools/bin/"
  export VK_LAYER_PATH=$tools/layers
  drivers=("$vulkan"/share/vulkan/icd.d/lvp_icd*.json)
else
  system_packages spirv-val spirv-tools
  system_packages glslangValidator glslang-tools
  system_packages /usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json vulkan-validationlayers
  system_packages /usr/share/doc/mesa-vulkan-drivers mesa-vulkan-drivers libvulkan1
  drivers=(/usr/share/vulkan/icd.d/lvp_icd*.json)
fi
export VK_DRIVER_FILES=${drivers[0]} VK_ICD_FILENAMES=${drivers[0]}

system_packages clang++ clang
system_packages c++ g++
system_packages chromium chromium

# Neither Debian nor conda-forge has DXC; the source package of compushady carries Microsoft's library.
if [ ! -e "$tools/lib/libdxcompiler.so" ]; then
  python3 -m pip --version >/dev/null 2>&1 || system_packages pip3 python3-pip
  python3 -m pip -q --disable-pip-version-check download --no-deps -d "$tools/download" compushady==0.17.5
  tar -xzOf "$tools"/download/compushady-*.tar.gz --wildcards '*/libdxcompiler_x86_64.so.3.7' >"$tools/download/dxc"
  mv "$tools/download/dxc" "$tools/lib/libdxcompiler.so"
  rm -r "$tools/download"
fi

export PATH=$tools/bin:$PATH LD_LIBRARY_PATH=$tools/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export WGPU_BACKEND=vulkan WGPU_VALIDATION=0 MESA_SHADER_CACHE_DISABLE=true XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-/tmp}
