"""Runs inside gdb: records the integer variables at every instruction of a program's functions."""
import json
from typing import Any

import gdb  # type: ignore


def variables_at(address: int) -> dict[str, Any]:
    """A declaration's line tells variables of one name apart."""
    found = {}
    block = gdb.block_for_pc(address)
    while not block.is_static:
        for symbol in block:
            is_variable = symbol.is_variable or symbol.is_argument
            if is_variable and symbol.type.strip_typedefs().code == gdb.TYPE_CODE_INT:
                found[f"{symbol.name}:{symbol.line}"] = symbol
        block = block.superblock
    return found


def value_of(symbol: Any, frame: Any) -> int | None:
    try:
        value = symbol.value(frame)
        return None if value.is_optimized_out else int(value)
    except gdb.error:
        return None


class Recorder(gdb.Breakpoint):  # type: ignore[misc]
    def __init__(self, function: str, address: int, stops: list[dict[str, Any]]) -> None:
        # On z, gdb would take a stop just after a software breakpoint for a hit of that one.
        super().__init__(f"*{address}", gdb.BP_HARDWARE_BREAKPOINT, internal=True)
        line = gdb.find_pc_line(address).line
        self.place = {"function": function, "address": address, "line": line}
        self.variables = variables_at(address)
        self.stops = stops

    def stop(self) -> bool:
        frame = gdb.newest_frame()
        values = {name: value_of(symbol, frame) for name, symbol in self.variables.items()}
        self.stops.append({**self.place, "values": values})
        return False


def record(socket: str, output: str) -> None:
    gdb.execute("set breakpoint always-inserted on")
    gdb.execute(f"target remote {socket}")
    unit = gdb.lookup_global_symbol("main").symtab
    stops: list[dict[str, Any]] = []
    for symbol in [*unit.global_block(), *unit.static_block()]:
        if symbol.is_function and symbol.name != "main":
            block = gdb.block_for_pc(int(symbol.value().address))
            while not block.function:
                block = block.superblock
            for insn in gdb.newest_frame().architecture().disassemble(block.start, block.end - 1):
                Recorder(symbol.name, insn["addr"], stops)
    gdb.execute("continue")
    if gdb.convenience_variable("_exitcode") != 0:
        raise gdb.GdbError("the program did not exit with 0")
    with open(output, "w", encoding="utf-8") as file:
        json.dump(stops, file)
