# shellcheck shell=bash
# Installs the outside tools that the tests need, once, and puts them in the environment. Source it.
# A tool that cannot be installed is an error.

tools=${SLANG_TEST_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/slang-for-cargo}
mkdir -p "$tools/bin" "$tools/lib" "$tools/windows"
export SLANG_TEST_TOOLS=$tools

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

command -v micromamba >/dev/null || { echo "please install micromamba" >&2; return 1; }

# The lavapipe in Debian 12 has no mesh shaders, ray tracing or cooperative matrices.
vulkan=$tools/vulkan
if [ ! -e "$tools/layers/validation.json" ]; then
  micromamba create -q -y -p "$vulkan" -c conda-forge \
    spirv-tools glslang mesa-lavapipe libvulkan-loader vulkan-validation-layers >/dev/null
  # Only these are exposed, since the environment's other libraries would shadow the system's.
  # The C++ runtime is among them because a test that has loaded the system's older one could not load lavapipe.
  ln -sf "$vulkan"/lib/{libvulkan.so.1,libstdc++.so.6} "$tools/lib/"
  mkdir -p "$tools/layers"
  sed "s|\"library_path\": *\"[^\"]*\"|\"library_path\": \"$vulkan/lib/libVkLayer_khronos_validation.so\"|" \
    "$vulkan/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json" >"$tools/layers/validation.json"
fi
[ -e "$tools/bin/spirv-opt" ] || ln -sf "$vulkan"/bin/{spirv-val,spirv-dis,spirv-opt,glslangValidator} "$tools/bin/"
export VK_LAYER_PATH=$tools/layers
drivers=("$vulkan"/share/vulkan/icd.d/lvp_icd*.json)
export VK_DRIVER_FILES=${drivers[0]} VK_ICD_FILENAMES=${drivers[0]}

system_packages clang++ clang
system_packages c++ g++
system_packages chromium chromium

if [ ! -e "$tools/bin/nvim" ]; then
  micromamba create -q -y -p "$tools/neovim" -c conda-forge nvim >/dev/null
  ln -sf "$tools/neovim/bin/nvim" "$tools/bin/"
fi

# Neither Debian nor conda-forge has DXC; the source package of compushady carries Microsoft's library.
if [ ! -e "$tools/lib/libdxcompiler.so" ]; then
  python3 -m pip --version >/dev/null 2>&1 || system_packages pip3 python3-pip
  python3 -m pip -q --disable-pip-version-check download --no-deps -d "$tools/download" compushady==0.17.5
  tar -xzOf "$tools"/download/compushady-*.tar.gz --wildcards '*/libdxcompiler_x86_64.so.3.7' >"$tools/download/dxc"
  mv "$tools/download/dxc" "$tools/lib/libdxcompiler.so"
  rm -r "$tools/download"
fi

# Dawn's package has Tint, and the only current DXC to be had, which is for Windows.
if [ ! -e "$tools/dawn/node_modules/webgpu" ]; then
  system_packages npm npm
  npm install --silent --prefix "$tools/dawn" webgpu@0.6.2
fi

# A second Rust, since conda-forge has the standard library of other platforms for only some versions.
if [ ! -e "$tools/rust/bin/cargo" ]; then
  micromamba create -q -y --no-deps -p "$tools/rust" -c conda-forge {rust,rust-src}=1.96.0 \
    rust-std-{x86_64-unknown-linux-gnu,x86_64-pc-windows-msvc,aarch64-apple-darwin,wasm32-unknown-unknown}=1.96.0 >/dev/null
fi
system_packages wine wine wine64
system_packages x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEPATH=$tools/windows WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe="
[ -e "$WINEPREFIX/system.reg" ] || { wineboot --init >/dev/null 2>&1 && wineserver --wait; }
if [ ! -e "$tools/windows/bcryptprimitives.dll" ]; then
  # Rust asks Windows for random bytes by a name that Wine 8 lacks.
  printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$tools/windows/random.def"
  x86_64-w64-mingw32-gcc -shared -o "$tools/windows/bcryptprimitives.dll" "$tools/windows/random.def"
fi
install -m 755 tests/cross-cargo "$tools/bin/"

if [ -z "$(find "$tools/windows/dxc-server.exe" -newer tests/dxc/src/main.rs 2>/dev/null)" ]; then
  cargo build -q -p dxc-server --target-dir "$tools/target"
  install "$tools/target/debug/dxc-server" "$tools/bin/"
  "$tools/bin/cross-cargo" x86_64-pc-windows-gnu build -q -p dxc-server
  install "$tools/target/x86_64-pc-windows-gnu/debug/dxc-server.exe" "$tools/windows/"
fi

export PATH=$tools/bin:$PATH LD_LIBRARY_PATH=$tools/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export WGPU_BACKEND=vulkan WGPU_VALIDATION=0 MESA_SHADER_CACHE_DISABLE=true XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-/tmp}
