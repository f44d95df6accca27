# shellcheck shell=bash
# Says where build-libraries installs the compiler for the browser, for whatever then calls it.
#
#   source toolchain.sh FOLDER

emscripten_version=4.0.9
export EMSDK=$1/emscripten
export EMSDK_PYTHON=$EMSDK/bin/python3
export EM_BINARYEN_ROOT=$1/host # Qt's tools for this machine are there too
export emscripten=$EMSDK/lib/emscripten-$emscripten_version
