"""The programs of the benchmark, from Debian's sources."""
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bench import inputs
from harness.compilers import digest
from harness.sources import debian_source

WORKLOADS = Path(__file__).resolve().with_name("workloads")


@dataclass(frozen=True)
class Program:
    package: str
    kind: str
    sources: str  # Patterns; one that starts with "-" takes files out again.
    flags: str
    # Arguments for each run. The first reads the input, and each other the output before it.
    pipeline: tuple[str, ...]
    make_input: Callable[[], bytes] = inputs.c_text
    workload: str = ""  # Our own file: a main program for a library, or a script.
    # No pass is tuned on it, so it shows what users' own programs may expect.
    is_held_out: bool = False

    @property
    def is_cplusplus(self) -> bool:
        return self.workload.endswith(".cc")

    @cached_property
    def input(self) -> bytes:
        return self.make_input()

    @cached_property
    def files(self) -> list[Path]:
        root, patterns = debian_source(self.package), self.sources.split()
        found = [path for pattern in patterns for path in sorted(root.glob(pattern))]
        main = [WORKLOADS / self.workload] if self.workload.endswith((".c", ".cc")) else []
        return [path for path in found if f"-{path.name}" not in patterns] + main

    @cached_property
    def identity(self) -> str:
        texts = [path.read_bytes() for path in self.files]
        script = (WORKLOADS / self.workload).read_bytes() if self.workload else b""
        return digest(self.flags, *self.pipeline, self.input, script, *texts)


def defines(prefix: str, names: str) -> str:
    return " ".join(f"-D{prefix}{name}" for name in names.split())


PROGRAMS = [
    Program("zlib", "compression", "*.c test/minigzip.c", "-DHAVE_UNISTD_H", ("-6", "-d")),
    Program(
        "bzip2",
        "compression",
        "*.c -bzip2recover.c -dlltest.c -mk251.c -spewG.c -unzcrash.c",
        "",
        ("-c", "-dc"),
    ),
    Program(
        "lz4",
        "compression",
        "lib/*.c programs/*.c",
        "-Ilib -DXXH_NAMESPACE=LZ4_",
        ("-c", "-dc", "-c -6", "-dc"),
    ),
    # Lua would seed its hashes and pivots from addresses and the clock.
    Program(
        "lua5.4",
        "interpreter",
        "src/*.c -luac.c",
        "-DLUA_USE_POSIX -Dluai_makeseed(L)=1 -Dl_randomizePivot()=1",
        ("text.lua",),
        workload="text.lua",
    ),
    Program(
        "tinyscheme",
        "interpreter",
        "scheme.c",
        '-DUSE_DL=0 -DInitFile="source/init.scm"',
        ("lists.scm",),
        inputs.nothing,
        "lists.scm",
    ),
    Program("cjson", "parser", "cJSON.c", "", ("",), inputs.json_text, "reformat-json.c"),
    Program(
        "libyaml",
        "parser",
        "src/*.c tests/example-reformatter.c -dumper.c -loader.c",
        "-Iinclude " + defines("YAML_VERSION_", 'MAJOR=0 MINOR=0 PATCH=0 STRING=""'),
        ("",),
        inputs.yaml_text,
    ),
    Program(
        "tinyxml2", "parser, C++", "tinyxml2.cpp", "", ("",), inputs.xml_text, "reformat-xml.cc"
    ),
    Program(
        "libstb",
        "image codecs",
        "",
        "-DSTBI_ONLY_PNM -DSTBI_ONLY_PNG -DSTBI_ONLY_JPEG "
        + defines("STB_IMAGE_", "IMPLEMENTATION STATIC WRITE_IMPLEMENTATION WRITE_STATIC"),
        ("jpeg", "png", "jpeg"),
        inputs.picture,
        "convert-image.c",
    ),
    Program(
        "libgsm",
        "speech codec",
        "src/*.c -debug.c -gsm_explode.c -gsm_implode.c -gsm_print.c",
        "-std=gnu17 -Iinc -DSASR -DNeedFunctionPrototypes=1",
        ("-s -c", "-s -d -c"),
        inputs.sound,
    ),
    Program(
        "mbedtls",
        "cryptography",
        "library/aes.c library/chacha*.c library/poly1305.c library/sha[25]*.c "
        "library/platform_util.c",
        "-Iinclude -DMBEDTLS_CONFIG_FILE=<stddef.h> "
        + defines(
            "MBEDTLS_", "AES_C CIPHER_MODE_CBC CHACHA20_C CHACHAPOLY_C POLY1305_C SHA256_C SHA512_C"
        ),
        ("",),
        workload="encrypt.c",
    ),
    Program(
        "libtommath",
        "multi-word arithmetic",
        "pre_gen/mpi.c",
        "",
        ("",),
        inputs.nothing,
        "big-numbers.c",
    ),
    Program(
        "mujs",
        "interpreter",
        "one.c main.c",
        "",
        ("maze.js",),
        inputs.nothing,
        "maze.js",
        is_held_out=True,
    ),
    Program("clzip", "compression", "*.c", '-DPROGVERSION=""', ("-3", "-d"), is_held_out=True),
    Program(
        "jbigkit",
        "image codec",
        "libjbig/jbig.c libjbig/jbig_ar.c",
        "-Ilibjbig",
        ("",),
        inputs.picture,
        "code-planes.c",
        is_held_out=True,
    ),
    Program(
        "pugixml",
        "queries, C++",
        "src/pugixml.cpp",
        "-Isrc",
        ("",),
        inputs.xml_text,
        "query-xml.cc",
        is_held_out=True,
    ),
]
