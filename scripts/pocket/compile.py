"""Runs inside Pyodide: slims its standard library and /work/source, and packs them.

What the app imports on starting becomes bytecode, which is quick. The rest stays source, which is
less than half the size.
"""

import ast
import gc
import json
import marshal
import re
import sys
import zipfile
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType

WORK, APP = Path("/work"), Path("/app")
ALSO_AT_THE_START = ("sqlalchemy.dialects.sqlite", "encodings.idna")
LATER = ("openpyxl", "chardet", "dateutil.parser", "companion.english.interpreter")
_UNUSED = """_pyrepl _pydecimal _pydatetime _pyio bdb cProfile cmd compileall ctypes dbm doctest
    concurrent/(interpreters|futures/(process|interpreter)) filecmp fileinput ftplib http/cookiejar
    encodings/(cp(?!437|1252)|euc|gb|big5|hz|iso|johab|koi|kz|mac|ptcp|shift|tis|hp|palm)[^.]*
    imaplib logging/(config|handlers) mailbox modulefinder multiprocessing optparse pdb pickletools
    plistlib poplib profile pstats pyclbr pydoc[^./]* shelve smtplib statistics symtable tabnanny
    tarfile timeit trace tracemalloc turtle unittest wave wsgiref xmlrpc zipapp
    asyncio/(windows|tools)[^.]*"""
UNUSED = re.compile(f"({'|'.join(_UNUSED.split())})[./]")


def slimmed(source: bytes) -> ast.Module:
    """A module without its docstrings, and without the annotations of its functions."""
    tree = ast.parse(source)
    for node in statements(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = "" if isinstance(node.value.value, str) else node.value.value
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not is_registered(node):
            node.returns = None
            given = node.args
            for argument in (
                *given.posonlyargs,
                *given.args,
                *given.kwonlyargs,
                given.vararg,
                given.kwarg,
            ):
                if argument:
                    argument.annotation = None
    return tree


def statements(node: ast.AST) -> Iterator[ast.AST]:
    """The statements inside a node, at any depth. It is much quicker than `ast.walk`."""
    for inner in (*getattr(node, "body", ()), *getattr(node, "orelse", ())):
        yield inner
        yield from statements(inner)


def is_registered(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    """Whether `singledispatch` may read a function's annotations."""
    return any("register" in ast.unparse(decorator) for decorator in function.decorator_list)


def without_positions(code: CodeType) -> CodeType:
    """A library's code, in whose tracebacks each function has just its first line."""
    eights, rest = divmod(len(code.co_code) // 2, 8)
    lines = b"\xef\0" * eights + (bytes([0xE7 + rest, 0]) if rest else b"")
    inner = (without_positions(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_linetable=lines, co_consts=tuple(inner))


def module_file(path: str, source: bytes, at_the_start: set[str]) -> tuple[str, bytes]:
    """What to add to a module's name, and what to put in its file."""
    is_own = path.startswith(f"{APP}/companion/")
    if "/migrations/" in path:  # Alembic reads these as source.
        return "", source
    if not (is_own or path in at_the_start):
        return "", ast.unparse(slimmed(source)).encode()
    code = compile(slimmed(source), path, "exec", dont_inherit=True, optimize=0 if is_own else 2)
    return "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(
        code if is_own else without_positions(code)
    )


def pack_standard_library(at_the_start: set[str], needed: set[str]) -> None:
    [path] = (entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(WORK / "python_stdlib.zip", "w") as new:
        for name in sorted(old.namelist()):
            if name.endswith(".py") and (f"{path}/{name}" in needed or not UNUSED.match(name)):
                ending, content = module_file(f"{path}/{name}", old.read(name), at_the_start)
                new.writestr(zipfile.ZipInfo(name + ending), content)


def pack_app(at_the_start: set[str]) -> None:
    index, contents = [], []
    for folder in (APP, *sorted(APP.rglob("*/"))):
        files = []
        for file in sorted(path for path in folder.iterdir() if path.is_file()):
            ending, content = "", file.read_bytes()
            if file.suffix == ".py":
                ending, content = module_file(str(file), content, at_the_start)
            files.append([file.name + ending, len(content)])
            contents.append(content)
        index.append([str(folder), files])
    head = json.dumps(index).encode()
    (WORK / "app.pack").write_bytes(b"".join([len(head).to_bytes(4), head, *contents]))


def imported(*names: str) -> set[str]:
    """The files of every module that has been imported, once these have been."""
    for name in names:
        import_module(name)
    return {getattr(module, "__file__", "") for module in list(sys.modules.values())}


def main() -> None:
    gc.disable()
    (WORK / "source").copy(APP)
    sys.path.insert(0, str(APP))
    sys.dont_write_bytecode = True
    pocket = import_module("companion.pocket")
    at_the_start = imported(*ALSO_AT_THE_START)
    pocket.compile_templates(pocket.Pocket(b"", "building", "", "/app").app)
    gc.set_threshold(100_000)
    pack_standard_library(at_the_start, imported(*LATER))
    pack_app(at_the_start)


main()
