"""Arithmetic on colours that are written `#rrggbb`."""

from functools import lru_cache

_LEVELS = (0, 95, 135, 175, 215, 255)  # of each channel, in the 256-colour cube
_HUE_WEIGHT = 2  # without it every dark colour would become a grey


def channels(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


@lru_cache(maxsize=4096)
def blend(colour: str, other: str, share: float) -> str:
    """`colour` at a share of 0, and `other` at 1."""
    share = max(0, min(share, 1))
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def grey_of(colour: str) -> str:
    return "#" + bytes([round(_brightness(channels(colour)))] * 3).hex()


def is_light(colour: str) -> bool:
    return _brightness(channels(colour)) > 127


@lru_cache(maxsize=4096)
def nearest_of_256(colour: str) -> int:
    """Never one of the first sixteen, which differ from one terminal to the next."""
    wanted = channels(colour)
    reds, greens, blues = (
        sorted(range(6), key=lambda step: abs(_LEVELS[step] - value))[:2] for value in wanted
    )
    grey = 232 + max(0, min(round((_brightness(wanted) - 8) / 10), 23))
    near = [grey, *(16 + 36 * r + 6 * g + b for r in reds for g in greens for b in blues)]
    return min(near, key=lambda index: _distance(wanted, of_256(index)))


def of_256(index: int) -> tuple[int, ...]:
    if index >= 232:
        return (8 + 10 * (index - 232),) * 3
    return tuple(_LEVELS[(index - 16) // unit % 6] for unit in (36, 6, 1))


def _brightness(rgb: tuple[int, ...]) -> float:
    return 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2]


def _distance(one: tuple[int, ...], other: tuple[int, ...]) -> float:
    lighter = _brightness(one) - _brightness(other)
    tints = (a - b - lighter for a, b in zip(one, other, strict=True))
    return 3 * lighter**2 + _HUE_WEIGHT * sum(tint**2 for tint in tints)
