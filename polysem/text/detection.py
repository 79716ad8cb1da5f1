"""Which language a text is in."""


def detected_other(sample: str, expected: str) -> str | None:
    """The likeliest language's code, unless the expected one is among the detector's guesses."""
    from langdetect import DetectorFactory, LangDetectException, detect_langs

    DetectorFactory.seed = 0
    try:
        guesses = [str(guess.lang) for guess in detect_langs(sample)]
    except LangDetectException:  # no letters
        return None
    return None if not guesses or expected in guesses else guesses[0]
