"""Keeps Chromium from throwing away Python's machine code in the middle of a click.

V8 optimises an indirect call for the targets that it has seen. At each new target it discards the
function's code, stops the page to compile it again, and runs slowly until it has optimised it anew.
Python's evaluation loop meets new targets all the time, and is so large that each stop takes most
of a frame. V8 makes no such bet in a function that has a `catch`, so every large function is given
one that never runs. docs/performance.md says how to see the difference.
"""

from tapis.host.runtime import SetupError

MODULE = "pyodide/pyodide.asm.wasm"
HEADER = b"\0asm\1\0\0\0"
CODE_SECTION = 10
LARGE = 1000  # Bytes. A smaller function compiles in no time.
PLAIN_TYPES = b"\x7f\x7e\x7d\x7c\x7b\x70\x6f"  # Numbers, vectors, funcref and externref.
# try { if (0) throw 0 } catch_all {}. V8 would ignore a `try` in which nothing can throw.
IDLE_CATCH = bytes.fromhex("0640 4100 0440 4100 0800 0b 19 0b")


def without_speculation(module: bytes) -> bytes:
    at = len(HEADER)
    while module.startswith(HEADER) and at < len(module):
        section, end = _read_sized(module, at + 1)
        if module[at] == CODE_SECTION:
            return module[: at + 1] + _sized(_edit_code(section)) + module[end:]
        at = end
    raise _unfit("find its code")


def _edit_code(section: bytes) -> bytes:
    count, at = _read_number(section, 0)
    parts = [section[:at]]
    for _ in range(count):
        function, at = _read_sized(section, at)
        parts.append(_sized(_with_catch(function) if len(function) >= LARGE else function))
    return b"".join(parts)


def _with_catch(function: bytes) -> bytes:
    """A function lists its local variables, as counts and types, before its instructions."""
    groups, at = _read_number(function, 0)
    for _ in range(groups):
        _, at = _read_number(function, at)
        if function[at] not in PLAIN_TYPES:
            raise _unfit(f"read the type {function[at]:#x}")
        at += 1
    return function[:at] + IDLE_CATCH + function[at:]


def _read_number(data: bytes, at: int) -> tuple[int, int]:
    """An LEB128 number, and where it ends: seven bits a byte, the lowest first."""
    if data[at] < 128:
        return data[at], at + 1
    rest, end = _read_number(data, at + 1)
    return rest * 128 + data[at] - 128, end


def _read_sized(data: bytes, at: int) -> tuple[bytes, int]:
    size, start = _read_number(data, at)
    return data[start : start + size], start + size


def _number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + _number(value // 128)


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content


def _unfit(step: str) -> SetupError:
    return SetupError(f"{MODULE} has changed: py/tapis/host/speculation.py cannot {step}")
