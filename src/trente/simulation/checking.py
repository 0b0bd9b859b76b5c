"""A Numba compiler that raises an error where a system would have gone wrong in silence.

That is where a whole number wraps round, or where the seat would ignore what is written in it.
"""

import math
import operator
from typing import Any

from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils, compiler, lowering, typed_passes
from numba.core.compiler_machinery import register_pass
from numba.core.ir import SetAttr, SetItem, StaticSetItem

from trente.systems.seat import NOT_WHOLE, SEAT, cannot_set

_CHECKED = {
    operator.add: "sadd_with_overflow",
    operator.iadd: "sadd_with_overflow",
    operator.sub: "ssub_with_overflow",
    operator.isub: "ssub_with_overflow",
    operator.mul: "smul_with_overflow",
    operator.imul: "smul_with_overflow",
}
_POWERS = (operator.pow, operator.ipow)
_SHIFTS = (operator.lshift, operator.ilshift)
_ROUNDINGS = (int, round, math.floor, math.ceil, math.trunc)
_REAL = ir.DoubleType()
_SEAT = from_dtype(SEAT)
_TOO_LARGE = "overflow: a whole number does not fit in 64 bits"
_NO_WHOLE = "infinity (such as an unlimited purse), nan or a vast number cannot be made an integer"


class Slip(Exception):
    """Its arguments are the file, the line and the reason."""


class _Lower(lowering.Lower):  # type: ignore[misc]
    def lower_inst(self, step: Any) -> Any:
        if isinstance(step, SetAttr) and self.typeof(step.target.name) == _SEAT:
            if reason := cannot_set(step.attr):
                self._refuse(cgutils.true_bit, reason)
        elif isinstance(step, SetItem | StaticSetItem):
            into_memory = self.typeof(step.target.name) == _SEAT.typeof("memory")
            if into_memory and isinstance(self.typeof(step.value.name), types.Float):
                value = self._as(types.float64, step.value)
                whole = self._maths("floor", value)
                self._refuse(self.builder.fcmp_unordered("!=", value, whole), NOT_WHOLE)
                self._refuse_beyond(value, _NO_WHOLE)
        return super().lower_inst(step)

    def lower_binop(self, result: Any, expression: Any, operation: Any) -> Any:
        operands = (expression.lhs, expression.rhs)
        if result == types.int64 and operation in _CHECKED:
            checked = getattr(self.builder, _CHECKED[operation])
            answer = checked(*(self._as(types.int64, operand) for operand in operands))
            self._refuse(self.builder.extract_value(answer, 1))
        elif result == types.int64 and operation in _POWERS + _SHIFTS:
            left, right = (self._as(types.float64, operand) for operand in operands)
            if operation in _POWERS:
                self._refuse_beyond(self._maths("pow", left, right))
            else:
                self._refuse_beyond(self.builder.fmul(left, self._maths("exp2", right)))
        return super().lower_binop(result, expression, operation)

    def lower_call(self, result: Any, call: Any) -> Any:
        function = getattr(self.typeof(call.func.name), "typing_key", None)
        rounds = result == types.int64 and function in _ROUNDINGS and len(call.args) == 1
        if rounds and isinstance(self.typeof(call.args[0].name), types.Float):
            self._refuse_beyond(self._as(types.float64, call.args[0]), _NO_WHOLE)
        return super().lower_call(result, call)

    def _as(self, wanted: Any, variable: Any) -> Any:
        value, given = self.loadvar(variable.name), self.typeof(variable.name)
        return self.context.cast(self.builder, value, given, wanted)

    def _maths(self, name: str, *arguments: Any) -> Any:
        shape = ir.FunctionType(_REAL, [_REAL] * len(arguments))
        function = self.module.declare_intrinsic(f"llvm.{name}", [_REAL], shape)
        return self.builder.call(function, arguments)

    def _refuse_beyond(self, size: Any, why: str = _TOO_LARGE) -> None:
        beyond = self.builder.fcmp_unordered(">=", self._maths("fabs", size), _REAL(2.0**63))
        self._refuse(beyond, why)

    def _refuse(self, wrapped: Any, why: str = _TOO_LARGE) -> None:
        with cgutils.if_unlikely(self.builder, wrapped):
            self.return_exception(Slip, (self.loc.filename, self.loc.line, why), self.loc)


class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "checked_lowering"
    lowering_class = _Lower


register_pass(mutates_CFG=True, analysis_only=False)(_Lowering)


class CheckingCompiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, words)
            for step, words in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]
