"""The commonest function words of the languages that have a wordnet in the manifest.

A wordnet has no function words, but it lists their look-alikes: French la is a note.
"""

_WORDS = {
    "de": """der die das den dem des ein eine einen einem einer eines kein keine ich du er sie es
        wir ihr mich dich sich uns euch mir dir ihm ihn ihnen man mein meine meinen dein seine
        seinen seinem seiner ihre ihren ihrem ihrer dieser diese dieses diesen diesem und oder aber
        denn dass daß weil wenn als wie ob in im ins an am auf aus bei beim mit nach von vom vor zu
        zum zur für über unter um durch gegen ohne zwischen was wer""",
    "es": """el la lo los las un una unos unas al del yo tú él ella ellos ellas usted nos me te se
        le les mi mis tu tus su sus este esta esto estos estas ese esa eso y e o u ni pero que
        porque si como cuando donde a con contra de desde en entre hacia hasta para por según sin
        sobre tras""",
    "fr": """le la les l un une des du de d au aux je j tu il elle on nous vous ils elles me m te t
        se s lui leur leurs y en mon ma mes ton ta tes son sa ses notre votre nos vos ce c cet cette
        ces et ou ni mais car que qu qui dont où si comme quand ne n pas à avec chez contre dans
        depuis entre par pour sans sous sur vers""",
    "it": """il lo la l i gli le un uno una io tu lui lei noi voi loro mi ti si ci vi ne mio mia suo
        sua questo questa quello quella e ed o ma che se come perché di d del dello della dell dei
        degli delle a ad al allo alla all ai agli alle da dal dalla dall in nel nello nella nell nei
        nelle con su sul sulla sui per tra fra""",
    "pt": """o a os as um uma uns umas eu tu ele ela nós eles elas você me te se lhe meu minha seu
        sua este esta isto esse essa isso e ou nem mas que porque como quando de do da dos das em no
        na nos nas ao à aos às com por pelo pela para sem sobre entre até""",
}
FUNCTION_WORDS = {code: frozenset(words.casefold().split()) for code, words in _WORDS.items()}
