"""What simplemma's tables do not say of verbs."""

from polysem.text.morphologies.paradigms import Verbs

# They have no parts of speech, but in these languages a lemma shows whether it is a verb.
VERBS = {
    **dict.fromkeys(
        ["ast", "es", "gl", "pt"],
        Verbs("[aei]r|ír|[oô]r", "ndo|ba|ía|ia|va", "([aií]d|t|ch)[oa]s?"),
    ),
    **dict.fromkeys(["hbs", "sl"], Verbs("ti|[čć]i", "l[ai]")),
    **dict.fromkeys(["el", "grc"], Verbs("[ωώ]|μαι|μι", "ει|ται|εῖ|άει|σι")),
    "ca": Verbs("[aeiï]r|re", "nt|va|ia", "ts?|d(a|es)"),
    "cs": Verbs("[aáeěiíuýsz]t|[oáíéu]ci", "l[ai]", "[nt][aoiy]?"),
    "de": Verbs(
        "[elru]n|sein", "[^e]st|nd|[^s]te", "(t|nd|(ge|^be|^er|^ver|^ent|^zer).+en)(e[mnrs]?)?"
    ),
    "eo": Verbs("i", "as"),
    "et": Verbs("ma", "b"),
    "fa": Verbs("[دت]ن", "ند"),
    "fi": Verbs(
        "[adeiotuyäö][aä]|ll[aä]|nn[aä]|rr[aä]",
        "[^l]iv[aä]t|n[uy]t|neet",
        "(v[aä]|n[uy]t|nee|t[uy]).*",
    ),
    "fr": Verbs("[eiï]r|re", "ait|ant|ez", "[eéiu]?[éiust]e?s?"),
    "hi": Verbs("ना", "ता|ती", "[ाीे]"),
    "it": Verbs("[aei]re|rre", "ndo|va", "[ts][aeio]"),
    "lt": Verbs("ti|tis", "[sk]ime|davo"),
    "lv": Verbs("t|ties", "šu|šot|sim|jam"),
    "nl": Verbs("en|aan|zijn", "t|nde?", "[dt]e?|(ge|^be|^ver|^ont).+en"),
    "pl": Verbs("[aeiuyąóśź]ć|[eóu]c", "ła"),
    "sk": Verbs("ť", "l[ai]"),
    "tr": Verbs("m[ae]k", ".", "([ae]n|[dt][ıiuü][kğ]|m[ıiuü]ş|[ae]c[ae][kğ]).*"),
}
COPULAS = {"ca": "ser", "es": "ser", "fr": "être", "it": "essere", "pt": "ser"}  # seldom main verbs
# Forms of two verbs, of which no analogy shows the second
SUPPLETIVE = {
    "es": {"ir": "fui fuiste fue fuimos fuisteis fueron fuera fueras fueran fuese fuesen"},
    "pt": {"ir": "fui foste foi fomos foram fora fosse fossem for forem"},
}
