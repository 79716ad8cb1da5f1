"""Languages whose verbs take a particle, written onto them or apart."""

from collections.abc import Iterable

import regex

from polysem.text.folding import folded
from polysem.text.morphologies.lemmatised import Lemmatised
from polysem.text.typography import Span


class WithParticleVerbs(Lemmatised):
    """A particle follows its verb in the same sentence, or stands up to `words_before` it."""

    words_before = 0
    _NEAR = regex.compile(r"(?:[^.!?;:\n]|\n(?![^\S\n]*\n)|\.(?<=\d\.|\b\p{L}{1,2}\.)){0,300}")

    def parted(self, word: str) -> tuple[str, str] | None:
        parts = (
            (lemma[:cut], lemma[cut:])
            for lemma in sorted(self.named(word))
            for cut in range(len(lemma) - 2, 1, -1)
            if lemma[:cut] in self.particles and "v" in self._paradigms.pos(lemma[cut:])
        )
        return next(parts, None)

    def particles_near(self, text: str, verb: Span) -> list[str]:
        before = text[max(verb[0] - 60, 0) : verb[0]].split()[::-1][: self.words_before]
        near = before + self.pattern.findall(self._NEAR.match(text, verb[1])[0])
        return [word for word in map(folded, near) if word in self.particles]

    def headwords(self, lemma: str) -> list[str]:
        """A treebank has op_geven, and a verb with its particle comes as `geven op`."""
        verb, _, particle = lemma.rpartition(" ")
        joined = verb if "_" in verb or verb.startswith(particle) else particle + verb
        spellings = [lemma, joined] if verb else [lemma]
        return list(dict.fromkeys(x for s in spellings for x in (s, s.replace("_", ""))))


class German(WithParticleVerbs):
    capitalises_nouns = True
    particles = frozenset(
        """ab an auf aus auseinander bei bekannt bereit bevor da dabei dar davon dazu durch ein
        einher empor entgegen entlang fehl fern fest fort frei gegenüber gleich heim her herab heran
        herauf heraus herbei herein herüber herum herunter hervor hin hinab hinauf hinaus hinein
        hinüber hinunter hinweg hinzu hoch inne kennen klar leid los mit nach nahe nieder preis ran
        raus rein rum runter sicher stand statt still teil über überein um umher unter voll vor
        voran voraus vorbei vorüber vorweg wahr weg weh weiter wider wieder zu zurecht zurück
        zusammen zuvor""".split()  # noqa: SIM905
    )

    def bases(self, form: str) -> Iterable[str]:
        """The infinitive of aufzugeben."""
        particle, mark, verb = form.partition("zu")
        return [particle + verb] if mark and particle in self.particles and len(verb) > 2 else []


class Dutch(WithParticleVerbs):
    words_before = 3  # op te stappen, op zal moeten stappen
    particles = frozenset(
        """aan achter achteruit af bekend bij bijeen binnen bloot deel dicht door dood gelijk goed
        heen in kennis klaar kwijt langs los mee mis na neer om omhoog onder op open over overeen
        plaats rond samen schoon stil tegemoet tegen terecht terug thuis toe uit uiteen vast vol
        voor vooraf voorbij voort vooruit vrij waar weer weg""".split()  # noqa: SIM905
    )
