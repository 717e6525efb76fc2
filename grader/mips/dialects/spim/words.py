"""The words that SPIM reserves, apart from the instructions in `forms.py`."""

from grader.mips.dialects.spim.forms import COMPARISONS, FORMS

# For each directive, a pattern for the kinds of its operands, and an example of them.
_VALUES = (r"[ine](:i)?[ine]*", "1, 2")
_STRINGS = (r"(s(:i)?)+", '"text"')
_REALS = (r"x+", "1.0, 2.5")
_SEGMENT = (r"i?", "")
_SIZED = (r"ni", "label, 4")
_NAMED = (r"n", "label")
_TWO_NUMBERS = (r"ii", "1, 2")
DIRECTIVES = {
    **dict.fromkeys((".byte", ".half", ".word"), _VALUES),
    **dict.fromkeys((".ascii", ".asciiz"), _STRINGS),
    **dict.fromkeys((".float", ".double"), _REALS),
    **dict.fromkeys((".data", ".rdata", ".sdata", ".kdata", ".text", ".ktext"), _SEGMENT),
    **dict.fromkeys((".align", ".space"), (r"i", "2")),
    **dict.fromkeys((".extern", ".comm", ".lcomm"), _SIZED),
    **dict.fromkeys((".globl", ".lab"), _NAMED),
    ".set": (r"n", "noat"),
    # Compilers write the rest, and SPIM ignores them.
    **dict.fromkeys((".fmask", ".livereg", ".loc", ".mask", ".verstamp"), _TWO_NUMBERS),
    **dict.fromkeys((".alias", ".noalias"), (r"rr", "$t0, $t1")),
    **dict.fromkeys((".asm0", ".endr"), (r"", "")),
    **dict.fromkeys((".bgnb", ".endb"), (r"i", "1")),
    ".end": (r"n?", "label"),
    ".ent": (r"ni?", "label"),
    ".file": (r"is", '1 "name"'),
    ".frame": (r"rir", "$sp, 8, $ra"),
    ".option": _NAMED,
    ".vreg": (r"rii", "$t0, 1, 2"),
}

_PAIRED = f"abs add mov movf movn movt movz mul neg pll plu pul puu sub alnv c.{' c.'.join(COMPARISONS)}"
NOT_IN_SPIM = frozenset(
    (
        *(".err", ".repeat", ".struct", "deret", "di", "ehb", "ei", "ext", "ins", "ldxc1", "luxc1", "lwxc1"),
        *("mfhc1", "mfhc2", "mthc1", "mthc2", "prefx", "rdhwr", "rdpgpr", "rotr", "rotrv", "sdbbp", "sdxc1"),
        *("seb", "seh", "suxc1", "swxc1", "synci", "wrpgpr", "wsbh"),
        *("cvt.d.l", "cvt.ps.s", "cvt.s.l", "cvt.s.pl", "cvt.s.pu"),
        *(f"{stem}.ps" for stem in _PAIRED.split()),
        *(f"{stem}.{kind}" for stem in ("madd", "msub", "nmadd", "nmsub") for kind in ("s", "d", "ps")),
        *(f"{stem}.{kind}" for stem in ("recip", "rsqrt") for kind in "sd"),
        *(f"{stem}.l.{kind}" for stem in ("ceil", "cvt", "floor", "round", "trunc") for kind in "sd"),
    )
)
"""It knows their names, but only to refuse them."""
NOT_IN_GRADER = frozenset(
    (
        *("bc2f", "bc2fl", "bc2t", "bc2tl", "cop2", "ldc2", "lwc2", "mfc2", "mtc2", "sdc2", "swc2"),
        *("cfc0", "cfc1", "cfc2", "ctc0", "ctc1", "ctc2", "tlbp", "tlbr", "tlbwi", "tlbwr"),
        *("cache", "pref", "rfe", "jr.hb", "jalr.hb"),
    )
)
"""They are for parts of a machine that the simulator lacks."""
RESERVED = frozenset((*FORMS, *DIRECTIVES, *NOT_IN_SPIM, *NOT_IN_GRADER))
