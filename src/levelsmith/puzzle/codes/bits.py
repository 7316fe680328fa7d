"""Numbers in as few bits as their range allows. Bits are kept as a text of 0 and 1."""

from collections.abc import Sequence


class DamageError(Exception):
    """The bits are not any that the writer would write."""


def _gap_bits(count: int, among: int) -> int:
    """The low bits of each gap, when `count` of `among` places are chosen."""
    return max(0, ((among - count) // max(count, 1)).bit_length() - 1)


class BitWriter:
    """Each method is read back by `BitReader`'s of the same name."""

    def __init__(self) -> None:
        self._runs: list[str] = []

    def __str__(self) -> str:
        return "".join(self._runs)

    def flag(self, value: bool) -> bool:
        """One bit. Returns the value."""
        self._runs.append("1" if value else "0")
        return value

    def fixed(self, value: int, bits: int) -> None:
        """A number below 2 ** bits."""
        self._runs.append(f"{value | 1 << bits:b}"[1:])

    def choice(self, value: int, among: int) -> None:
        """A number below `among`, in truncated binary."""
        bits = among.bit_length() - 1
        short = (2 << bits) - among
        self.fixed(*((value, bits) if value < short else (value + short, bits + 1)))

    def number(self, value: int, bits: int = 0) -> None:
        """Any number from 0 up, in an exponential Golomb code of order `bits`."""
        digits = f"{value + (1 << bits):b}"
        self._runs.append("0" * (len(digits) - bits - 1) + digits)

    def signed(self, value: int) -> None:
        """Any whole number."""
        self.number(2 * value - 1 if value > 0 else -2 * value)

    def subset(self, places: Sequence[int], among: int) -> None:
        """Rising numbers below `among`: how many, then the gaps between them in a Rice code."""
        self.number(len(places))
        bits, after = _gap_bits(len(places), among), 0
        for place in places:
            high, low = divmod(place - after, 1 << bits)
            self._runs.append("0" * high + "1")
            self.fixed(low, bits)
            after = place + 1

    def order(self, numbers: Sequence[int]) -> None:
        """A permutation, as the draws of a shuffle."""
        left, where = list(range(len(numbers))), list(range(len(numbers)))
        for number in numbers:
            at = where[number]
            self.choice(at, len(left))
            left[at], where[left[-1]] = left[-1], at
            left.pop()


class BitReader:
    """Reads what `BitWriter` wrote. Whatever it returns has cost at least a bit an item."""

    def __init__(self, bits: str) -> None:
        self._bits, self._at = bits, 0

    def flag(self) -> bool:
        return bool(self.fixed(1))

    def fixed(self, bits: int) -> int:
        start, self._at = self._at, self._at + bits
        if self._at > len(self._bits):
            raise DamageError
        return int(self._bits[start : self._at] or "0", 2)

    def choice(self, among: int) -> int:
        bits = among.bit_length() - 1
        short, value = (2 << bits) - among, self.fixed(bits)
        return value if value < short else 2 * value + self.fixed(1) - short

    def number(self, most: int, bits: int = 0) -> int:
        length = self._zeros() + bits
        value = (1 << length) + self.fixed(length) - (1 << bits)
        if value > most:
            raise DamageError
        return value

    def signed(self, most: int) -> int:
        value = self.number(2 * most)
        return (value + 1) // 2 if value % 2 else -value // 2

    def subset(self, among: int, most: int) -> list[int]:
        count = self.number(min(among, most))
        bits, place, places = _gap_bits(count, among), -1, []
        for _ in range(count):
            place += 1 + (self._zeros() << bits) + self.fixed(bits)
            places.append(place)
        if place >= among:
            raise DamageError
        return places

    def order(self, count: int) -> list[int]:
        left, numbers = list(range(count)), []
        while left:
            at = self.choice(len(left))
            numbers.append(left[at])
            left[at] = left[-1]
            left.pop()
        return numbers

    def finish(self) -> None:
        """Refuse anything but the zeros that fill the last letter."""
        rest = self._bits[self._at :]
        if len(rest) > 5 or "1" in rest:
            raise DamageError

    def _zeros(self) -> int:
        start, self._at = self._at, self._bits.find("1", self._at) + 1
        if not self._at:
            raise DamageError
        return self._at - start - 1
