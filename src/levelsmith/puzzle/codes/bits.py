"""Writing and reading numbers in as few bits as their range allows. Bits are a text of 0 and 1."""

from collections.abc import Sequence

# A letter holds six bits, so fewer than that fill out the last one.
_MOST_PADDING = 5


class DamageError(Exception):
    """The bits cannot have come from `BitWriter`."""


def _gap_bits(count: int, among: int) -> int:
    """How many low bits of each gap are written in full, when `count` of `among` are chosen."""
    return max(0, ((among - count) // max(count, 1)).bit_length() - 1)


class BitWriter:
    """Collects bits. What each method writes, the `BitReader` method of that name reads back."""

    def __init__(self) -> None:
        self._runs: list[str] = []

    def __str__(self) -> str:
        return "".join(self._runs)

    def flag(self, value: bool) -> bool:
        """Write one bit, and return it so that the caller can branch on it."""
        self._runs.append("1" if value else "0")
        return value

    def fixed(self, value: int, bits: int) -> None:
        """A number below 2 ** bits."""
        # A leading one, which is then dropped, keeps the zeros in front even when `bits` is 0.
        self._runs.append(f"{value | 1 << bits:b}"[1:])

    def choice(self, value: int, among: int) -> None:
        """A number below `among`, in truncated binary."""
        bits = among.bit_length() - 1
        short_codes = (2 << bits) - among
        if value < short_codes:
            self.fixed(value, bits)
        else:
            self.fixed(value + short_codes, bits + 1)

    def number(self, value: int, bits: int = 0) -> None:
        """Any number from 0 up, in an exponential Golomb code of order `bits`."""
        digits = f"{value + (1 << bits):b}"
        self._runs.append("0" * (len(digits) - bits - 1) + digits)

    def signed(self, value: int) -> None:
        """Any whole number, by its rank in the order 0, 1, -1, 2, -2 and so on."""
        self.number(2 * value - 1 if value > 0 else -2 * value)

    def subset(self, members: Sequence[int], among: int) -> None:
        """Rising numbers below `among`: how many, then the gaps between them in a Rice code."""
        self.number(len(members))
        bits, after = _gap_bits(len(members), among), 0
        for member in members:
            high, low = divmod(member - after, 1 << bits)
            self._runs.append("0" * high + "1")
            self.fixed(low, bits)
            after = member + 1

    def order(self, numbers: Sequence[int]) -> None:
        """A permutation, as the index of each number among those that are not yet written."""
        left, where = list(range(len(numbers))), list(range(len(numbers)))
        for number in numbers:
            at = where[number]
            self.choice(at, len(left))
            left[at], where[left[-1]] = left[-1], at
            left.pop()


class BitReader:
    """Reads what `BitWriter` wrote, and raises `DamageError` at anything else.

    Each item that it returns has used up at least one bit, so a short code cannot fill much memory.
    """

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
        short_codes, value = (2 << bits) - among, self.fixed(bits)
        return value if value < short_codes else 2 * value + self.fixed(1) - short_codes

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
        bits, member, members = _gap_bits(count, among), -1, []
        for _ in range(count):
            member += 1 + (self._zeros() << bits) + self.fixed(bits)
            members.append(member)
        if member >= among:
            raise DamageError
        return members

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
        if len(rest) > _MOST_PADDING or "1" in rest:
            raise DamageError

    def _zeros(self) -> int:
        """Read up to and including the next one, and return how many zeros came before it."""
        start, self._at = self._at, self._bits.find("1", self._at) + 1
        if not self._at:
            raise DamageError
        return self._at - start - 1
