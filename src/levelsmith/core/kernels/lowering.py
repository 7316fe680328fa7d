"""Shorter LLVM code for what kernels do most: index arrays, and hand them on.

Numba copies an array's description to the stack and reads it back at each use, and leaves the
optimiser to undo that. Writing, parsing and undoing such code is much of a compilation.
"""

import collections
from typing import Any

from llvmlite import ir as llvm
from numba import types
from numba.core import cgutils, ir, lowering, typed_passes
from numba.core.compiler_machinery import register_pass


class _Builder(llvm.IRBuilder):  # type: ignore[misc]
    def extract_value(self, whole: Any, index: Any, name: str = "") -> Any:
        """A member that was put into a struct in this function need not be taken out again."""
        path, step = list(index) if isinstance(index, list | tuple) else [index], whole
        while isinstance(step, llvm.InsertValue) and len(step.indices) == len(path) == 1:
            if list(step.indices) == path:
                return step.value
            step = step.aggregate
        return super().extract_value(whole, index, name)


class _Lower(lowering.Lower):  # type: ignore[misc]
    def init(self) -> None:
        super().init()
        if not self.context.enable_nrt:
            # Numba gives a place on the stack to each variable that outlives its block.
            self._singly_assigned_vars |= self._set_only_at_the_start()

    def _set_only_at_the_start(self) -> set[str]:
        names = {
            label: [each.target.name for each in block.find_insts(ir.Assign)]
            for label, block in self.blocks.items()
        }
        times = collections.Counter(name for block in names.values() for name in block)
        return {name for name in names[self.firstblk] if times[name] == 1}

    def setup_function(self, description: Any) -> None:
        super().setup_function(description)
        self.builder.__class__ = _Builder

    def alloca_lltype(self, name: str, kind: Any, datamodel: Any = None) -> Any:
        """Numba would also work out the variable's size for a debugger, which is slow."""
        return cgutils.alloca_once(self.builder, kind, name=name)

    def lower_getitem(self, wanted: Any, whole: Any, array: Any, index: Any, signature: Any) -> Any:
        if (address := self._address_of_element(array, index)) is None:
            return super().lower_getitem(wanted, whole, array, index, signature)
        kind = self.typeof(array.name)
        element = self.context.unpack_value(self.builder, kind.dtype, address)
        return self.context.cast(self.builder, element, kind.dtype, wanted)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> None:
        if (address := self._address_of_element(array, index)) is None:
            super().lower_setitem(array, index, value, signature)
            return
        kind, given = self.typeof(array.name), signature.args[2]
        element = self.context.cast(self.builder, self._cast_var(value, given), given, kind.dtype)
        self.context.pack_value(self.builder, kind.dtype, element, address)

    def _address_of_element(self, array: Any, index: Any) -> Any:
        """None unless it is an array of numbers in C's order, with an integer for each axis."""
        kind, index_kind = self.typeof(array.name), self.typeof(index.name)
        is_tuple = isinstance(index_kind, types.BaseTuple)
        axes = index_kind.types if is_tuple else [index_kind]
        if not (
            type(kind) is types.Array
            and isinstance(kind.dtype, types.Number | types.Boolean)
            and (kind.layout, kind.ndim, kind.aligned) == ("C", len(axes), True)
            and all(isinstance(axis, types.Integer) for axis in axes)
            and axes
        ):
            return None
        builder, model = self.builder, self.context.data_model_manager[kind]
        fields, given = self.loadvar(array.name), self.loadvar(index.name)
        places = cgutils.unpack_tuple(builder, given) if is_tuple else [given]
        shape = cgutils.unpack_tuple(builder, model.get(builder, fields, "shape"))
        places = list(map(self._from_the_start, places, axes, shape))
        data = model.get(builder, fields, "data")
        return cgutils.get_item_pointer2(self.context, builder, data, shape, None, "C", places)

    def _from_the_start(self, place: Any, kind: Any, length: Any) -> Any:
        """A negative index counts from the end."""
        builder = self.builder
        if not kind.signed:
            return self.context.cast(builder, place, kind, types.uintp)
        place = self.context.cast(builder, place, kind, types.intp)
        is_negative = builder.icmp_signed("<", place, place.type(0))
        return builder.select(is_negative, builder.add(place, length), place)


@register_pass(mutates_CFG=True, analysis_only=False)
class LeanLowering(typed_passes.BaseNativeLowering):  # type: ignore[misc]
    _name = "levelsmith_lowering"
    lowering_class = _Lower
