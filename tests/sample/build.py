"""Writes the sample in the real formats: `python tests/sample/build.py data/sample`."""

import gzip
import hashlib
import itertools
import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from ruamel.yaml import YAML

HERE = Path(__file__).parent
POS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
TEST_SETS = ["senseval2", "senseval3", "semeval2007", "semeval2013", "semeval2015"]


def parts(key):
    lemma, tag = key.split("%")
    return lemma, tag, POS[tag[0]]


def tokens(sentence):
    return [(token.strip("<>"), token.startswith("<")) for token in sentence.split()]


def wordnet(senses):
    data, index, ranks = defaultdict(str), [], Counter()
    for key, synonyms, definition, uses in senses:
        lemma, tag, pos = parts(key)
        ranks[lemma] += 1
        offset, words = f"{len(data[pos]):08}", [lemma, *synonyms]
        head = f"{offset} {tag[2:4]} {'nvars'[int(tag[0]) - 1]} {len(words):02x}"
        example = " ".join(token for token, _ in tokens(uses[-1]))
        data[pos] += f'{head} {" 0 ".join(words)} 0 000 | {definition}; "{example}"\n'
        index.append(f"{key} {offset} {ranks[lemma]} 0\n")
    files = {f"wordnet/data.{pos}": text for pos, text in data.items()}
    files |= {"wordnet/noun.exc": "mice mouse\n", "wordnet/verb.exc": "ran run\ntook take\n"}
    return files | {"wordnet/index.sense": "".join(sorted(index))}


def semcor(senses):
    files = {}
    for number in range(3):
        text = "<contextfile><context>\n"
        for key, _, _, uses in senses:
            lemma, tag, _ = parts(key)
            label = f' lemma="{lemma}" lexsn="{tag}"'
            words = (f"<wf{label * target}>{token}</wf>" for token, target in tokens(uses[number]))
            text += f"<s>{''.join(words)}</s>\n"
        files[f"semcor/brown1/tagfiles/sample-{number}.xml"] = text + "</context></contextfile>\n"
    return files


def all_words(senses):
    text, gold = "<corpus>\n", ""
    for number, (key, _, _, uses) in enumerate(senses):
        lemma, _, pos = parts(key)
        name = f"{TEST_SETS[number * len(TEST_SETS) // len(senses)]}.d000.s{number:03}.t000"
        instance = f'<instance id="{name}" lemma="{lemma}" pos="{pos.upper()}">{{}}</instance>'
        words = ((instance if target else "<wf>{}</wf>").format(t) for t, target in tokens(uses[3]))
        text += f"<sentence>{''.join(words)}</sentence>\n"
        gold += f"{name} {key}\n"
    return {
        "wsd_eval/ALL/ALL.data.xml": text + "</corpus>\n",
        "wsd_eval/ALL/ALL.gold.key.txt": gold,
    }


def wic(senses):
    files = defaultdict(str)
    for part, sides in {"train": (2, 3), "dev": (2, 4), "test": (3, 4)}.items():
        for one, other in itertools.product(senses, repeat=2):
            lemma, _, pos = parts(one[0])
            if lemma == parts(other[0])[0] and pos in ("noun", "verb"):
                pair = tokens(one[3][sides[0]]), tokens(other[3][sides[1]])
                places = "-".join(str([target for _, target in s].index(True)) for s in pair)
                texts = "\t".join(" ".join(token for token, _ in s) for s in pair)
                files[f"wic/{part}/{part}.data.txt"] += (
                    f"{lemma}\t{pos[0].upper()}\t{places}\t{texts}\n"
                )
                files[f"wic/{part}/{part}.gold.txt"] += "T\n" if one is other else "F\n"
    return files


def russian(sets):
    files, corpus = {}, []
    for name, words in sets.items():
        rows = ["context_id\tword\tgold_sense_id\tpredict_sense_id\tpositions\tcontext"]
        for word, senses in words.items():
            for sense, uses in enumerate(senses, 1):
                corpus += uses[4:]
                for text in uses[:4]:
                    found = re.search(rf"\b{word[:3]}\w*", text, re.IGNORECASE)
                    place = f"{found.start()}-{found.end()}" if found else ""
                    rows.append(f"{len(rows)}\t{word}\t{sense}\t\t{place}\t{text}")
        files[f"russe/{name}"] = "\n".join(rows) + "\n"
    third = len(corpus) // 3
    plain, story, dump = corpus[:third], corpus[third : 2 * third], corpus[2 * third :]
    paragraphs = "".join(f"<p>{sentence}</p>\n" for sentence in story)
    return files | {
        "classics/plain.txt": "\n".join(plain) + "\n",
        "classics/story.fb2": f"<FictionBook><body>\n{paragraphs}</body></FictionBook>\n",
        "classics/dump.plain.gz": "1.fb2 " + "\n".join(dump) + "\n",
    }


def mcl_wic(sets):
    pairs, labels = [], []
    for word, (first, second) in sets["wiki-wiki/test-solution.csv"].items():
        for tag, texts in [("T", first[:2]), ("T", second[:2]), ("F", [first[2], second[2]])]:
            pairs.append({"id": f"dev.ru-ru.{len(pairs)}", "lemma": word, "pos": "NOUN"})
            labels.append({"id": pairs[-1]["id"], "tag": tag})
            for n, text in enumerate(texts, 1):
                start, end = re.search(rf"\b{word}\w*", text).span()
                pairs[-1] |= {f"sentence{n}": text, f"start{n}": str(start), f"end{n}": str(end)}
    files = {"mcl_wic/dev.ru-ru.data": pairs, "mcl_wic/dev.ru-ru.gold": labels}
    return {name: json.dumps(x, ensure_ascii=False, indent=1) + "\n" for name, x in files.items()}


def more_pairs(files):
    """MCL-WiC's test files: the Russian pairs again, and each beside an English sentence."""
    pairs, labels = (files[f"mcl_wic/dev.ru-ru.{kind}"] for kind in ("data", "gold"))
    english = {"lemma": "bank", "sentence1": "The bank is closed.", "ranges1": "4-8"}
    across = [
        {"id": f"test.en-ru.{n}", **english, "sentence2": pair["sentence2"]}
        | {"ranges2": f"{pair['start2']}-{pair['end2']}"}
        for n, pair in enumerate(json.loads(pairs))
    ]
    texts = {
        "ru-ru.data": pairs.replace("dev.", "test."),
        "ru-ru.gold": labels.replace("dev.", "test."),
        "en-ru.data": json.dumps(across, ensure_ascii=False, indent=1) + "\n",
        "en-ru.gold": labels.replace("dev.ru", "test.en").replace('"T"', '"F"'),
    }
    return {f"mcl_wic_more/test.{name}": text for name, text in texts.items()}


def tagged_glosses(senses):
    text = "<wordnet>\n"
    for number, (key, *_) in enumerate(senses[:4]):
        words = f'<wf>near</wf><wf>a</wf><wf><id sk="{key}"/>{parts(key)[0]}</wf><wf>;</wf>'
        text += f'<synset><gloss><def id="r{number:08}_d">{words}</def></gloss></synset>\n'
    return {"wngt/adv.xml.gz": text + "</wordnet>\n"}


def ntrex(rows):
    names = ["src.eng", "ref.deu", "ref.rus"]
    columns = zip(names, zip(*rows, strict=True), strict=True)
    return {f"ntrex/newstest2019-{name}.txt": "\n".join(lines) + "\n" for name, lines in columns}


def dictionary_sets(senses, sets):
    """ELEXIS's files in English, and AXOLOTL's, where a sense's first use stands as its gloss."""
    corpus, inventory = "", "lemma\tupos\tsense_id\tdefinition\n"
    for number, (key, _, definition, uses) in enumerate(senses):
        lemma, _, pos = parts(key)
        inventory += f"{lemma}\t{pos.upper()}\t{key}\t{definition}\n"
        corpus += f"# sent_id = {5 * number + number % 2}.en\n"
        for n, (token, target) in enumerate(tokens(uses[3]), 1):
            given = f"{lemma}\t{pos.upper()}" if target else "_\tX"
            corpus += f"{n}\t{token}\t{given}\t_\t_\t_\t_\t_\t{f'WSD={key}' if target else '_'}\n"
        corpus += "\n"
    rows = ["usage_id\tword\tsense_id\tgloss\texample\tperiod"]
    for word, word_senses in sets["bts-rnc/test-solution.csv"].items():
        for sense, uses in enumerate(word_senses):
            for period, text in [("old", ""), ("new", uses[1]), ("new", uses[2])]:
                rows.append(f"{len(rows)}\t{word}\t{word}{sense}\t{uses[0]}\t{text}\t{period}")
    return {
        "elexis/corpora/elexis-wsd-en_corpus.conllu": corpus,
        "elexis/sense_inventories/elexis-wsd-en_sense-inventory.tsv": inventory,
        "axolotl/axolotl.test.ru.gold.tsv": "\n".join(rows) + "\n",
    }


def change_sets(sets):
    """In the layouts of RuShiftEval and of DWUG, each word goes from one sense to another."""
    words = list(
        {w: s for by_word in sets.values() for w, s in by_word.items() if len(s) > 1}.items()
    )[:4]
    pairs, gold, stats, files = (
        "word\tsent1\tsent2\n",
        "",
        "lemma\tchange_graded\tchange_binary\n",
        {},
    )
    for number, (word, senses) in enumerate(words):
        marked = [
            [re.sub(rf"\b({word[:3]}\w*)", r"<b><i>\1</i></b>", t) for t in s] for s in senses
        ]
        pairs += "".join(f"{word}\t{a}\t{b}\n" for a, b in zip(*marked[:2], strict=False))
        gold, stats = (
            gold + f"{word}\t{number}\t{number}\t{number}\n",
            stats + f"{word}\t{number}\t{number % 2}\n",
        )
        uses = (f"{word}\t{n}\t{text}\n" for n, texts in enumerate(senses[:2], 1) for text in texts)
        files[f"dwug_en/data/{number}/uses.csv"] = "lemma\tgrouping\tcontext\n" + "".join(uses)
    for part, n in itertools.product(["dev", "test"], "123"):
        files[f"rushifteval/raw_annotations/rushifteval{n}_{part}_raw_annotations.tsv"] = pairs
        files[f"rushifteval/annotated_{part}set.tsv"] = gold
    return files | {"dwug_en/stats/opt/stats_groupings.csv": stats}


def treebanks(sentences):
    """Each sentence comes often enough to be in train, dev and test."""
    files = {}
    for name, lines in sentences.items():
        text = ""
        for line in lines * 10:
            words = [[*word.split("/"), "", ""] for word in line.split()]
            root = [word[1] for word in words].index("VERB") + 1
            for n, (form, tag, lemma, verb, *_) in enumerate(words, 1):
                head = (
                    f"{verb}\tcompound:prt" if verb else "0\troot" if n == root else f"{root}\tdep"
                )
                text += f"{n}\t{form}\t{lemma or form}\t{tag}\t_\t_\t{head}\t_\t_\n"
            text += "\n"
        files[f"ud/{name}-ud-test.conllu"] = text
    entries = [
        "# Sample\tfra\t\t",
        "00000000-n\tfra:lemma\tbanque",
        "00000000-n\tfra:def\tune entreprise",
    ]
    return files | {"omw/wn-sample-fra.tab": "\n".join(entries) + "\n"}


def masc(senses):
    """The files' names put them in test, train and dev. The last file is Google's SemCor."""
    files = {"masc/manual_map.txt": "".join(f"{key}\t{key}\n" for key, *_ in senses)}
    names = [f"masc/written/blog/sample-{n}" for n in (5, 3, 15)] + ["semcor/sample-0"]
    for name, use in zip(names, [3, 4, 4, 0], strict=True):
        text = "<SimpleWsdDoc>\n"
        for key, _, _, uses in senses:
            for n, (token, target) in enumerate(tokens(uses[use])):
                gap, sense = "SPACE" if n else "SENTENCE", f' sense="{key}"' * target
                text += f'<word text="{token}"{sense} break_level="{gap}_BREAK"/>\n'
        files[f"masc/{name}.xml"] = text + "</SimpleWsdDoc>\n"
    return files


def suite_sets(senses, sets):
    """Wiktionary, CoarseWSD and MuCoW, where a sense's translation is a word of its first use."""
    words, files = {}, defaultdict(str)
    for key, _, definition, uses in senses:
        lemma, _, pos = parts(key)
        examples = [" ".join(token for token, _ in tokens(use)) for use in uses]
        sense = {"sense": definition, "examples": examples[:3]}
        part = {"partOfSpeech": {"noun": "Noun", "verb": "Verb"}.get(pos, pos), "senses": [sense]}
        words.setdefault(lemma, {"etymologies": []})["etymologies"].append(
            {"partsOfSpeech": [part]}
        )
        for name, use in [("train", 3), ("test", 4)] * (lemma == "bank"):
            place = [target for _, target in tokens(uses[use])].index(True)
            files[f"coarsewsd/bank/{name}.data.txt"] += f"{place}\t{examples[use].lower()}\n"
            files[f"coarsewsd/bank/{name}.gold.txt"] += f"{len(words[lemma]['etymologies']) - 1}\n"
    files["wiktionary_en/a/all.json"] = json.dumps(words, indent=1) + "\n"
    for word, word_senses in {
        w: s for by_word in sets.values() for w, s in by_word.items()
    }.items():
        for uses in word_senses:
            for text in uses[1:4]:
                files["mucow/ru-en.key.txt"] += f"0\tsample\t{word}\t{uses[0].split()[0]}\t-\n"
                files["mucow/ru-en.text.txt"] += f"{text}\n"
    entry = "00000000-n\trus:lemma\tбанк\n00000000-n\trus:def\tучреждение\n"
    return files | {"omw/wikt/wn-wikt-rus.tab": "# Sample\trus\t\t\n" + entry}


def build(folder):
    english, sets, parallel = (
        YAML(typ="safe").load(HERE / f"{name}.yaml") for name in ("english", "russian", "parallel")
    )
    files = wordnet(english) | semcor(english) | all_words(english) | wic(english) | russian(sets)
    files |= mcl_wic(sets) | tagged_glosses(english) | ntrex(parallel)
    files |= more_pairs(files) | dictionary_sets(english, sets) | change_sets(sets)
    files |= masc(english) | treebanks(YAML(typ="safe").load(HERE / "treebanks.yaml"))
    files |= suite_sets(english, sets)
    manifest = ["source\tpath\tbytes\tsha256\turl\tzip_member"]
    for name, text in sorted(files.items()):
        content = text.encode()
        if name.endswith(".gz"):  # stored, since compressors differ from one zlib to the next
            content = gzip.compress(content, compresslevel=0, mtime=0)
            content = content[:8] + b"\x00\xff" + content[10:]
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        digest = hashlib.sha256(content).hexdigest()
        manifest.append("\t".join([*name.split("/", 1), str(len(content)), digest, "", ""]))
    (folder / "sources.tsv").write_text("\n".join(manifest) + "\n", encoding="utf-8")


if __name__ == "__main__":
    build(Path(sys.argv[1]))
