"""How queries are worded in English, and how their notation is said."""

from lecturesearch.text.lexicon import QueryRules

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_ORDINALS = {"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth"}
_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
    sigma sigma tau upsilon phi chi psi omega""".split()
_ALONE = r"(?<!\S){}(?![^\s?,.])"
# A pattern, and the ways of saying it. They are applied in this order.
_SIGNS = {
    "===": "triple equals",
    "==": "double equals|double equal|equals equals|equal equal",
    "!==?|≠": "not equal|bang equal|exclamation equal",
    "<=|≤": "less than or equal",
    ">=|≥": "greater than or equal",
    r"\+=": "plus equals|plus equal",
    "=": "equals|equal|equal to|",
    _ALONE.format("<"): "less than",
    _ALONE.format(">"): "greater than",
    _ALONE.format("%"): "modulo|mod|remainder operator|percent sign|percent",
    _ALONE.format(r"\*\*"): "double star|double asterisk|exponentiation",
    _ALONE.format("&"): "and",
    "&&": "logical and|double ampersand",
    r"\|\|": "logical or|double bar",
    r"(?<=\d)%": "|percent",
    r"(?<=\d)['′](?!\w)": "prime",
    r"(?<![\w.])\.(?=[a-z]{2})": "dot",
    r"(?<=[\w)]) ?\+(?!\+)": "plus",
    r"(?<=\b[a-z]{2})-(?![^\s?,.])|(?<=\b[a-z])-(?![^\s?,.])": "minus",
    r"\^2\b|²": "squared|2",
    r"\^3\b|³": "cubed|3",
    r"\^": "|to the|to the power|to the power of",
    r"\bo\(": "o|o of|order|order of",
    r"(?<=\S)\(": "|of",
    r"\bln\b": "ln|ln of|natural log|natural log of|log|log of",
    r"\bsqrt\b|√": "square root|square root of|sqrt",
    r"\bregex\b": "regular expression|regex",
    "∆": "delta",
    "µ": "mu",
    "∞": "infinity",
    "∫": "integral",
    "∑": "sum",
    "∂": "partial",
    "∇": "gradient|del",
    r"(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z]\b)": "",  # "sp3" is said in two parts
    # A Greek letter beside another is part of a Greek word.
    **{f"(?<![ά-ώ]){chr(ord('α') + n)}(?![ά-ώ])": name for n, name in enumerate(_GREEK)},
    **{rf"\b{short}\b": f"{name}|{short}" for short, name in _ORDINALS.items()},
    **{rf"\b{n}\b(?!\.\d)": f"{n}|{name}" for n, name in enumerate(_NUMBERS)},
    **{rf"\b{name}\b": f"{name}|{n}" for n, name in enumerate(_NUMBERS)},
}

QUERY_RULES = QueryRules.of(
    articles="a an the",
    asking="what how why when where who which explain explained define definition meaning tell",
    leading="""is are was were do does did can could would should will i you we me he she they it
        please exactly really about of to by between mean meant difference purpose point idea
        give show find calculate compute use need talk discuss say cover professor lecturer""",
    trailing="is are mean means work works defined used for calculated exactly again please do",
    idle="""vs versus difference between example examples worked
        can't cant doesn't doesnt dont didn't isn't isnt
        aren't arent shouldn't wouldn't won't you'd""",
    endings="ies:y ied:y s: ses:s xes:x ches:ch shes:sh oes:o ed: ed:e ing: ing:e ly:",
    readings=[[pattern, *ways.split("|")] for pattern, ways in _SIGNS.items()],
)
