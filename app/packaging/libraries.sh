# shellcheck shell=bash
# The steps that the Windows build and the browser build share, to make Hotlab's libraries from Debian's sources.
# The script that includes this has FOLDER as its argument, and sets:
#   cross      the command that configures a CMake project for the target
#   compile    the command that compiles C for it
#   archive    its ar

folder=$(realpath -m "${1:?name the folder for the libraries}")
sources=$folder/sources
prefix=$folder/prefix
declare -a cross compile archive

# once STEP: runs the function, unless an earlier call ran it to its end.
once() {
    [[ ! -f $folder/$1.done ]] || return 0
    "$1"
    touch "$folder/$1.done"
}

# fetch_from_debian RELEASE PACKAGE...: an empty RELEASE is this machine's own.
# Debian lists no sources by default. Ask this machine's own mirrors for them, and leave its apt settings alone.
fetch_from_debian() {
    local apt=$folder/apt release=$1 package
    local options=(-o "Dir::Etc::sourcelist=$apt/sources.list" -o Dir::Etc::sourceparts=- -o "Dir::State::lists=$apt/lists"
        -o "Dir::Cache=$apt")
    mkdir -p "$apt/lists/partial"
    apt-get indextargets --format "deb-src \$(REPO_URI) ${release:-\$(RELEASE)} main" 'Created-By: Packages' \
        'Origin: Debian' 'Label: Debian' | sort -u >"$apt/sources.list"
    if [[ ! -s $apt/sources.list ]]; then
        echo "lab: apt knows no Debian mirror to take Qt's source from; on Debian 12, run apt-get update first" >&2
        exit 1
    fi
    apt-get "${options[@]}" update
    for package in "${@:2}"; do
        rm -rf "${sources:?}"/{,archives/}"$package"
        mkdir -p "$sources/archives/$package"
        (cd "$sources/archives/$package" && apt-get "${options[@]}" source --download-only "$package")
        dpkg-source --extract --no-copy "$sources/archives/$package"/*.dsc "$sources/$package"
    done
}

build_fmt() {
    "${cross[@]}" -S "$sources/fmtlib" -B "$folder/fmt" -DFMT_DOC=OFF -DFMT_TEST=OFF
    cmake --build "$folder/fmt" --target install
    rm -rf "$folder/fmt"
}

# build_c_library NAME HEADER SOURCE...: Hotlab needs a few files of each, and nothing that its configure script finds.
build_c_library() {
    mkdir -p "$folder/$1"
    touch "$folder/$1/config.h"
    (cd "$folder/$1" && "${compile[@]}" -O2 -I . -I "$(dirname "$2")" -c "${@:3}")
    "${archive[@]}" rcs "$prefix/lib/lib$1.a" "$folder/$1"/*.o
    cp "$2" "$prefix/include"
    rm -rf "${folder:?}/$1"
}

build_c_libraries() {
    build_c_library csv "$sources"/libcsv/{csv.h,libcsv.c}
    build_c_library md "$sources"/libmd/{include/md5.h,src/md5.c}
    build_c_library z "$sources"/zlib/{zlib.h,{adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,uncompr,zutil}.c}
    cp "$sources/zlib/zconf.h" "$prefix/include"
}

# These are the same on every system. The rest of /usr/include is for Linux, and must stay out of sight.
link_header_libraries() {
    ln -sf /usr/include/{boost,fast_float,nlohmann} "$prefix/include"
    cp -r /usr/lib/cmake/FastFloat /usr/share/cmake/nlohmann_json "$prefix/lib/cmake"
}

build_all_but_qt() {
    once build_fmt
    once build_c_libraries
    once link_header_libraries
}
