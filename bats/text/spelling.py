"""Syllables guessed from spelling, for words that the dictionary lacks."""

import re

_C = "[b-df-hj-np-tv-xz]"
_VOWELS = re.compile(r"[aeiouy]+")
# Each match is a syllable that counting runs of vowels misses.
_MISSED = re.compile(
    rf"""
    (?<![cst]) i (?=a) | (?<=[cst]) i (?=at|a[cgs]|az|ab|ar[cy]|ani|am)   # media, appreciate
  | (?<![cstxg]) (?<!ll) (?<!sh) (?<!ch) i (?=o) | (?<=[cstxg]) i (?=o(?![nu]))  # radio, physiology
  | i (?=u|i[^s]|e(?:r|rs|st)$|et(?:y|ies|a|i)) (?<!gi)                    # medium, happier, variety
  | (?<![cst]) i (?=en[tc]) | (?<=sc) i (?=en)                            # nutrient, science
  | (?<![gq]) u (?=[ao]|en[tc]|e[lt]|um|i[nt][gyoi]|id)                   # actual, fluent, fluid
  | (?<![gcp]) e (?=o(?!u)) | (?<![gc]) e (?=ou|um|us$)                   # video, linoleum
  | (?<=[a-z]{{3}}) e (?=as?$|an$|al$) | (?<=cr) e (?=at[eio])             # nausea, create
  | (?<=^r) e (?=a[cfglmprs][cfgilprst]|i[mn][^eh]|e[nmvx]|u) | (?<=^pr) e (?=[aei])
  | [aeiouy] (?=ings?$) (?<![gq]u)                                        # seeing
  | (?<=[aeiou]) y (?=[aiou]|e(?![sd]?$))(?!ings?$) | (?<=\w{_C}) y (?=[aou]|e[lr])  # loyal, embryo
  | o (?=ic|et[irs]?$|a$|is[mt]) | a (?=o[^u]|ic) | e (?=is[mt]|ity)       # heroic, chaos
  | (?:s|th) (?=ms?$) | ^mc | (?<=[^aeioulrw]) l (?=e[sd]?$)               # prism, table
  | (?<=[bcgt]) r (?=e[sd]?$)                                             # centre
    """,
    re.VERBOSE,
)
# Each match is an "e" that is not sounded.
_SILENT = re.compile(
    rf"""
    (?<={_C}) e $ | (?<=[gq]u) e (?=[sd]?$)
  | (?<={_C}) (?<![td]) e (?=d$)
  | (?<={_C}) (?<![cgsxz]) (?<![cs]h) e (?=s$)
  | (?<=[aeiouy]{_C}) e (?=ly$|ments?$|less|ness|ful|ship|some|wor|wa[ry]|wood|land|field|m[ae]n$|ville|house|way|s?ton$|b[ao]|h[eo])
    """,
    re.VERBOSE,
)


def guess_syllables(word: str) -> int:
    """`word` is in lower-case ASCII."""
    return max(1, len(_VOWELS.findall(word)) + len(_MISSED.findall(word)) - len(_SILENT.findall(word)))
