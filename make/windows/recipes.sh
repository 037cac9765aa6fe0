# shellcheck shell=bash disable=SC2034,SC2154 # libraries.sh reads this file, and sets here, prefix and jobs
# How each library is built for Windows. A recipe runs in its unpacked source.

# The library; its source package, or the installed package if there is nothing to compile; whether the zip
# ships it; and the libraries that it uses. What is under the LGPL is linked only into DLLs of its own, which
# a user can replace, and the zip holds its source.
libraries='
cglm      installed:libcglm-dev        ships
stb       installed:libstb-dev         ships
dejavu    installed:fonts-dejavu-core  ships
iconv     glib2.0                      ships
cmocka    cmocka                       tests
zlib      zlib                         ships
xxhash    xxhash                       ships
spng      libspng                      ships  zlib
qhull     qhull                        ships
ogg       libogg                       ships
vorbis    libvorbis                    ships  ogg
sdl2      libsdl2                      ships
ode       ode                          ships
epoxy     libepoxy                     ships
freetype  freetype                     ships  zlib
libzip    libzip                       ships  zlib
jansson   jansson                      ships
turbojpeg libjpeg-turbo                ships
flac      flac                         ships  ogg
opus      opus                         ships
mpg123    mpg123                       lgpl
lame      lame                         lgpl
sndfile   libsndfile                   lgpl   ogg vorbis flac opus mpg123 lame
draco     draco                        ships
utfcpp    installed:libutfcpp-dev      ships
rapidjson installed:rapidjson-dev      ships
assimp    assimp                       ships  zlib stb draco utfcpp rapidjson
'

# Scuff uses only the inline functions.
build_cglm() {
    cp -r /usr/include/cglm "$prefix/include"
    describe cglm ""
}

build_stb() {
    cp -r /usr/include/stb "$prefix/include"
}

build_dejavu() {
    mkdir -p "$prefix/fonts"
    cp /usr/share/fonts/truetype/dejavu/DejaVuSansMono{,-Bold}.ttf "$prefix/fonts"
}

# Debian 12 has no package of win-iconv, but GLib's source holds a copy. That one file is in the public domain,
# and nothing else of GLib is used.
build_iconv() {
    compile iconv "" glib/win_iconv.c
    cp "$here/iconv.h" "$prefix/include"
    rm "$prefix"/licences/iconv/*.txt
    sed '/\*\//q' glib/win_iconv.c >"$prefix/licences/iconv/win_iconv.txt"
}

# Its own build makes only a DLL in some versions, so that is used just for config.h.
build_cmocka() {
    cmake -S . -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DWITH_EXAMPLES=OFF
    compile cmocka "-DHAVE_CONFIG_H -DCMOCKA_STATIC -I_build -Iinclude" src/cmocka.c
    cp include/cmocka.h "$prefix/include"
    describe cmocka -lcmocka -DCMOCKA_STATIC
}

build_zlib() {
    compile z -DHAVE_UNISTD_H ./*.c
    cp zlib.h zconf.h "$prefix/include"
    describe zlib -lz
}

build_xxhash() {
    compile xxhash "" xxhash.c
    cp xxhash.h "$prefix/include"
    describe libxxhash -lxxhash
}

build_spng() {
    compile spng "-DSPNG_STATIC -I$prefix/include" spng/spng.c
    cp spng/spng.h "$prefix/include"
    describe spng "-lspng -lz" -DSPNG_STATIC
}

# Its own build makes four libraries and ten programs.
build_qhull() {
    compile qhull_r "" src/libqhull_r/*.c
    install -D -m 644 -t "$prefix/include/libqhull_r" src/libqhull_r/*.h
    describe qhull_r -lqhull_r
}

build_ogg() {
    with_cmake -DINSTALL_DOCS=OFF
}

build_vorbis() {
    with_cmake
}

# Scuff draws with OpenGL itself.
build_sdl2() {
    with_cmake -DSDL_SHARED=ON -DSDL_STATIC=OFF -DSDL_TEST=OFF -DSDL2_DISABLE_SDL2MAIN=ON -DSDL_RENDER=OFF \
        -DSDL_VULKAN=OFF -DSDL_OPENGLES=OFF -DSDL_CCACHE=OFF
    describe sdl2 -lSDL2 "-I$prefix/include/SDL2"
}

# The precision and the colliders are those of Debian's build.
build_ode() {
    sed -i "s/<Windows.h>/<windows.h>/" ode/src/*.cpp
    with_cmake -DODE_DOUBLE_PRECISION=ON -DODE_WITH_LIBCCD=ON -DODE_WITH_LIBCCD_BOX_CYL=OFF \
        -DODE_WITH_LIBCCD_SYSTEM=OFF -DODE_WITH_DEMOS=OFF -DODE_WITH_TESTS=OFF
    describe ode "-lode_doubles -lstdc++"
    cp libccd/BSD-LICENSE "$prefix/licences/ode/libccd.txt"
    cp OPCODE/COPYING "$prefix/licences/ode/OPCODE.txt"
    cp ou/LICENSE-BSD.TXT "$prefix/licences/ode/ou.txt"
}

build_epoxy() {
    cat >cross.ini <<INI
[binaries]
c = '$CC'
ar = '$AR'
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
[built-in options]
c_args = '-O2'
INI
    env -u CC -u CXX -u AR -u CFLAGS meson setup _build --cross-file cross.ini --prefix "$prefix" --libdir lib \
        --buildtype plain --default-library static -Dtests=false -Degl=no -Dglx=no -Dx11=false
    ninja -C _build -j "$jobs" install
    describe epoxy "-lepoxy -lopengl32 -lgdi32"
}

build_freetype() {
    with_cmake -DFT_REQUIRE_ZLIB=ON -DFT_DISABLE_{BZIP2,PNG,HARFBUZZ,BROTLI}=ON
}

build_libzip() {
    with_cmake -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC,OSSFUZZ}=OFF \
        -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF
    describe libzip "-lzip -lz -ladvapi32" -DZIP_STATIC
}

build_jansson() {
    with_cmake -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON
    describe jansson "-ljansson -ladvapi32"
}

build_turbojpeg() {
    cmake -S . -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG -DENABLE_SHARED=OFF -DREQUIRE_SIMD=ON
    ninja -C _build -j "$jobs" turbojpeg-static
    cp _build/libturbojpeg.a "$prefix/lib"
    cp "$(find . -name turbojpeg.h)" "$prefix/include"
    describe libturbojpeg -lturbojpeg
}

build_flac() {
    with_cmake -DBUILD_{CXXLIBS,PROGRAMS,EXAMPLES,DOCS}=OFF -DINSTALL_MANPAGES=OFF \
        -DWITH_{STACK_PROTECTOR,FORTIFY_SOURCE}=OFF -DENABLE_MULTITHREADING=OFF
}

build_opus() {
    with_configure --disable-doc --disable-extra-programs --disable-stack-protector CPPFLAGS=-D_FORTIFY_SOURCE=0
    make -j "$jobs" install
}

build_mpg123() {
    with_configure --with-audio=dummy --disable-components --enable-libmpg123 --enable-shared --disable-static
    make -j "$jobs" src/libmpg123/libmpg123.la
    cp src/libmpg123/.libs/libmpg123.dll.a "$prefix/lib"
    cp src/libmpg123/.libs/libmpg123-0.dll "$prefix/bin"
    find src \( -name mpg123.h -o -name fmt123.h \) -exec cp -t "$prefix/include" {} +
    cp libmpg123.pc "$prefix/lib/pkgconfig"
}

# The tests write their MP3 files through libsndfile.
build_lame() {
    with_configure --disable-frontend --disable-decoder --disable-gtktest
    make -j "$jobs" -C libmp3lame install
    make -C include install
}

build_sndfile() {
    CFLAGS="$CFLAGS -DFLAC__NO_DLL" with_cmake -DBUILD_SHARED_LIBS=ON -DBUILD_{PROGRAMS,EXAMPLES}=OFF \
        -DENABLE_CPACK=OFF -DINSTALL_MANPAGES=OFF -DCMAKE_C_STANDARD_LIBRARIES="-lshlwapi"
    # It would otherwise leave out, without a word, a codec that it did not find.
    grep -q 'define HAVE_EXTERNAL_XIPH_LIBS 1' _build/src/config.h
    grep -q 'define HAVE_MPEG 1' _build/src/config.h
    describe sndfile -lsndfile
}

# Only the decoder, and only of the compression that glTF allows. As one file it compiles several times faster.
build_draco() {
    cd src || return
    printf '#define DRACO_%s_SUPPORTED\n' MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER >draco/draco_features.h
    find draco/{attributes,compression,core,mesh,metadata,point_cloud} -name '*.cc' | sort |
        grep -Ev 'test|encod|_builder|kd_tree|algorithms/|mesh_(are|clean|features|split|strip|utils)' |
        sed 's/.*/#include "&"/' >decoder.cc
    compile draco "-std=c++17 -I. -include cstdint" decoder.cc
    find draco -name '*.h' -exec cp --parents -t "$prefix/include" {} +
}

build_utfcpp() {
    cp -r /usr/include/utf8cpp "$prefix/include"
}

build_rapidjson() {
    cp -r /usr/include/rapidjson "$prefix/include"
}

# Only the importers and the one step that engine/import asks for. Its own build compiles every step, and
# half a dozen bundled libraries that these do not use. Leaving out the armature step would change the structs.
build_assimp() {
    local left_out
    left_out=$(grep -ohE 'ASSIMP_BUILD_NO_\w+_(IMPORTER|PROCESS)' code/Common/{ImporterRegistry,PostStepRegistry,Importer}.cpp |
        sort -u | grep -Ev '_NO_(GLTF[12]?|OBJ|IQM|TRIANGULATE|VALIDATEDS|ARMATUREPOPULATE)_' | sed 's/^/-D/')
    sed '/#cmakedefine/d' include/assimp/config.h.in >include/assimp/config.h
    sed 's/@[A-Z_]*@/0/g' "$(find . -name revision.h.in)" | tee revision.h >include/assimp/revision.h
    rm -f code/Common/{Compression,Exporter,ZipArchiveIOSystem,Subdivision,StandardShapes,SkeletonMeshBuilder}.cpp \
        code/AssetLib/*/*Exporter.cpp
    compile assimp "-std=gnu++17 -Wa,-mbig-obj -I. -Iinclude -Icode -Icontrib/rapidjson/include
        -I$prefix/include -I$prefix/include/utf8cpp $left_out
        -DASSIMP_BUILD_NO_EXPORT -DASSIMP_BUILD_NO_OWN_ZLIB -DASSIMP_ENABLE_DRACO
        -DRAPIDJSON_HAS_STDSTRING -DRAPIDJSON_NOMEMBERITERATORCLASS" \
        code/AssetLib/{glTF*,Obj,IQM}/*.cpp code/{Common,Material,Geometry}/*.cpp \
        code/CApi/CInterfaceIOWrapper.cpp \
        code/PostProcessing/{ArmaturePopulate,TriangulateProcess,ValidateDataStructure,ProcessHelper}.cpp
    cp -r include/assimp "$prefix/include"
    describe assimp "-lassimp -ldraco -lstdc++"
}
