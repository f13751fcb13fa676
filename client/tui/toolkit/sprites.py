"""The painted drawings. Each letter is a pixel's colour, and a sheet has drawings side by side."""

from functools import lru_cache

Sprite = tuple[str, ...]

COLOURS = {
    "k": "#262626", "w": "#ffffff", "e": "#d0d0d0", "g": "#949494", "G": "#585858",
    "o": "#ff8f2e", "O": "#d75f00", "y": "#ffd23f", "Y": "#d79a00", "r": "#e23b3b",
    "R": "#a51f24", "p": "#ff9aa8", "b": "#3f8fe8", "B": "#1f5fb0", "l": "#a8d8ff",
    "n": "#c98a4b", "N": "#80502a", "t": "#ecc48a", "v": "#a868e0", "V": "#6c3bab",
    "h": "#4caf50", "s": "#ffcf5c", "S": "#dfa030",
}  # fmt: skip

_CARDS = ("cat", "basket", "dog", "kennel")
OBJECTS = ("ball", "bone", "fish", "wool", "bowl", "bell", "brush", "mouse")

_SHEETS = {
    _CARDS: (
        """
        o...o  .NNN.  NnnnN  ..r..
        ooooo  N...N  NknkN  .rrr.
        okoko  nnnnn  .ttt.  rbbbr
        .opo.  .nnn.  .tkt.  .bkb.
        """,
        """
        o.....o  ..NNN..  .nnnnn.  ...r...
        oo...oo  .N...N.  NnnnnnN  ..rrr..
        ooOoOoo  .NlllN.  NknnnkN  .rrbrr.
        okoooko  NNNNNNN  NntktnN  rrbbbrr
        oowpwoo  ntntntn  ..ttt..  .bbkbb.
        .owwwo.  .ntntn.  ...r...  .bbkbb.
        """,
        """
        .OO........OO.  .....NNNN.....  ...nnnnnnnn...  ......rr......
        .OpO......OpO.  ...NN....NN...  .NNnnnttnnnNN.  .....rrrr.....
        .OppOOOOOOppO.  ..N........N..  NNNnnnttnnnNNN  ....rrRRrr....
        .OoooOooOoooO.  ..N........N..  NNNnwkttkwnNNN  ...rrRbbRrr...
        .OooooooooooO.  .N..llllll..N.  NNNnkkttkknNNN  ..rrRbbbbRrr..
        OoohkooookhooO  .NllwllllwllN.  NNNnnttttnnNNN  .rrRbbyybbRrr.
        OoohkooookhooO  NNNNNNNNNNNNNN  NN.nttkkttn.NN  rrRbbbbbbbbRrr
        GGoooowwooooGG  NttnnttnnttnnN  NN.tttkkttt.NN  ..bbbbkkbbbb..
        OoooowppwooooO  .NnttnnttnnttN  ...ttNttNtt...  ..BBBkkkkBBB..
        GGoowwGGwwooGG  .NtnnttnnttnN.  ....ttrrtt....  ..bbbkkkkbbb..
        ..OOwwwwwwOO..  ..NttnnttnnN..  ...bbbrrbbb...  ..BBBkkkkBBB..
        ....rryyrr....  ...NNNNNNNN...  ......yy......  hhhhhhhhhhhhhh
        """,
    ),
    OBJECTS[:4]: (
        """
        .rrrr.  nn..nn  ...B..  .vVv..
        rwrrrr  nnnnnn  B.bbb.  vVvvV.
        yyyyyy  .nttn.  BBbbkb  VvvVv.
        rrrrrR  nnnnnn  B.lll.  vvVvv.
        .rRRR.  nn..nn  ......  .Vvvpp
        """,
        """
        ....rrrr....  ............  ......BB....  ...vvvv.....
        ..rrrrrrrr..  .nn......nn.  .....BBBB...  .vvVvvVvv...
        ..rwwrrrrr..  nttn....nttn  B...bbbbbb..  .vVvvVvvV...
        .rrwrrrrrrr.  ntttnnnntttn  BB.bbBbbbbb.  vVvvVvvVvv..
        .yyyyyyyyyY.  .nttttttttn.  BBbbBbbbwkbb  vvVVvvVvvV..
        .yyyyyyyyYY.  .nttttttttn.  BBbbbBbbbbbb  vvvvVVvvVv..
        .rrrrrrrrRR.  ntttnnnntttn  BB.llllllll.  .VVvvvVVv...
        ..rrrrrrRR..  nttn....nttn  B...llllll..  .vvVVvvvv..v
        ..rrrrRRRR..  .nn......nn.  ......BB....  ...vvVV.v..v
        ....RRRR....  ............  ............  .........vv.
        """,
    ),
    OBJECTS[4:]: (
        """
        ......  ..YY..  ......  ..pp..
        .NnNn.  .yyyY.  NNhhhh  .gppg.
        rrrrrr  .yyyY.  ..hhhh  .gggkg
        rrwwrr  YYYYYY  ..G.G.  pggggp
        RRRRRR  ..NN..  ..G.G.  p.....
        """,
        """
        ............  .....rr.....  ............  ............
        .....nN.....  ....YYYY....  ............  ......GG....
        ...NnNnnN...  ...YyyyyY...  .....hhhhhh.  .....GppG...
        ..nNnnNnNn..  ..YywyyyyY..  NNNNhhhhhhhh  ...ggGppG...
        .RRRRRRRRRR.  ..YywyyyyY..  NnnNhhhhhhhh  ..gggggggg..
        .rrrrrrrrrr.  ..YyyyyyyY..  ....GGGGGGGG  .gggggggkgg.
        .rrwrrrrwrr.  ..YyyyyyyY..  ....G.G.G.G.  .ggggggggggp
        rrrrwwwwrrrr  .YyyyyyyyyY.  ....G.G.G.G.  p.eeeeeeee..
        rrrwrrrrwrrr  YYYYYYYYYYYY  ....g.g.g.g.  p..p...p....
        RRRRRRRRRRRR  .....NN.....  ............  .pp.........
        """,
    ),
    ("crown", "sheep", "fox"): (
        """
        y..y..y  .ww.w..  O.....O
        y.yyy.y  wwwwwgg  Oo...oO
        yyyyyyy  wwwwgkg  ooooooo
        yryhyby  wwwwwgg  okoooko
        yyyyyyy  .eeee..  ewwowwe
        YYYYYYY  .g..g..  ..eGe..
        """,
        """
        .......rr.......  ...ee.ee.ee.....  .GG..........GG.
        .r.....yy.....r.  ..ewwewwewwe....  .GOO........OOG.
        .yy...yyyy...yy.  .ewwwwwwwweeee..  .OwoO......OowO.
        .yy...yyyy...yy.  ewwwwwwwwewwwwe.  .OwwoOOOOOOowwO.
        .yyy.yyyyyy.yyY.  ewwwwwwwGGggggGG  .OooooooooooooO.
        .yyyyyyyyyyyyyY.  .ewwwwwwwgwggwg.  OookkooooookkooO
        .ywyyyyyyyyyyyY.  ewwwwwwwwgkggkg.  OoooykooookyoooO
        .yybbyyrryyhhyY.  ewwwwwwwwegggg..  ewwoooooooooowwe
        .yybbyyrryyhhyY.  .ewwewwewwgppg..  .ewwwoooooowwwe.
        .yyyyyyyyyyyyYY.  ..ee.ee.ee......  ...ewwoooowwe...
        .YYYYYYYYYYYYYY.  ..GG....GG......  .....ewkkwe.....
        .wwGwwwGGwwwGww.  ..GG....GG......  .......ee.......
        """,
    ),
    # The sleeve, "c", takes a person's colour.
    ("hand", "down"): (
        """
        ....s.s..  .........
        ..s.s.s..  ...ddd...
        ..s.s.s.s  ...ddd...
        ..s.s.s.s  ...ddd...
        s.sssssss  .ddddddd.
        .sssssssS  ..ddddd..
        ..sssssS.  ...ddd...
        ...cccc..  ....d....
        """,
        """
        ....s.s..  .........
        ..s.s.s..  .........
        ..s.s.s.s  ...ddd...
        ..s.s.s.s  ...ddd...
        ..sssssss  ...ddd...
        s.sssssss  ddddddddd
        ssssssssS  .ddddddd.
        .ssssssS.  ..ddddd..
        ...wwww..  ...ddd...
        ...cccc..  ....d....
        """,
        """
        ......ss......  ..............
        ...ss.ss.ss...  ..............
        ...ss.ss.ss...  ..............
        ...ss.ss.ss.ss  .....dddd.....
        ...ss.ss.ss.ss  .....dddd.....
        ...ssSssSssSss  .....dddd.....
        ss.sssssssssss  .....dddd.....
        sss.sssssssssS  .....dddd.....
        .ssssSsssssssS  .dddddddddddd.
        ..ssssSsssssS.  ..dddddddddd..
        ...ssssssssS..  ...dddddddd...
        ....sssssSS...  ....dddddd....
        ....wwwwwww...  .....dddd.....
        ....ccccccc...  ......dd......
        """,
    ),
    ("paw",): (
        """
        ..x.x..
        x.x.x.x
        x.....x
        ..xxx..
        .xxxxx.
        .xx.xx.
        """,
        """
        ...xx..xx...
        ...xx..xx...
        ...xx..xx...
        xx........xx
        xx...xx...xx
        xx..xxxx..xx
        ...xxxxxx...
        ..xxxxxxxx..
        ..xxxxxxxx..
        ...xx..xx...
        """,
    ),
}


def _sizes(names: tuple[str, ...], name: str) -> list[Sprite]:
    """Smallest first. The last is twice the largest that is drawn."""
    column = names.index(name)
    drawn = [tuple(sheet.split()[column :: len(names)]) for sheet in _SHEETS[names]]
    return [*drawn, _doubled(drawn[-1])]


def _doubled(sprite: Sprite) -> Sprite:
    """By the Scale2x rule, which keeps slopes smooth."""
    edge = "." * (len(sprite[0]) + 2)
    grid = [edge, *(f".{row}." for row in sprite), edge]

    def quarter(x: int, y: int, dx: int, dy: int) -> str:
        beside, over = grid[y][x + dx], grid[y + dy][x]
        on_slope = beside == over and beside not in (grid[y][x - dx], grid[y - dy][x])
        return beside if on_slope else grid[y][x]

    return tuple(
        "".join(quarter(x, y, dx, dy) for x in range(1, len(edge) - 1) for dx in (-1, 1))
        for y in range(1, len(grid) - 1)
        for dy in (-1, 1)
    )


@lru_cache(maxsize=512)
def largest(name: str, width: int, height: int) -> Sprite:
    """In so many pixels at most. No rows, if none fits."""
    sizes = _sizes(next(names for names in _SHEETS if name in names), name)
    fitting = (it for it in reversed(sizes) if len(it) <= height and len(it[0]) <= width)
    return next(fitting, ())


def width(sprite: Sprite) -> int:
    return len(sprite[0]) if sprite else 0


def plate(w: int, h: int, colour: str, edge: str = "") -> Sprite:
    """A rectangle, with its corners cut if it is large enough for them to look round."""
    edge = edge or colour
    if w < 6 or h < 6:
        return (colour * w,) * h
    end = "." + edge * (w - 2) + "."
    return (end, *[edge + colour * (w - 2) + edge] * (h - 2), end)


def stamped(base: Sprite, sprite: Sprite, x: int, y: int) -> Sprite:
    """One drawing over another, inside which it lies."""
    rows = list(base)
    for index, line in enumerate(sprite, y):
        under = rows[index][x : x + len(line)]
        mixed = "".join(old if new == "." else new for old, new in zip(under, line, strict=True))
        rows[index] = rows[index][:x] + mixed + rows[index][x + len(line) :]
    return tuple(rows)


def centred(base: Sprite, sprite: Sprite, top: int, bottom: int) -> Sprite:
    """Stamped in the middle of those rows."""
    x, y = (width(base) - width(sprite)) // 2, (top + bottom - len(sprite)) // 2
    return stamped(base, sprite, x, y)
