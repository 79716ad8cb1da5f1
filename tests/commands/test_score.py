from pathlib import Path


def test_wsd(cli):
    Path("gold").write_text("a x%1 y%1\nb x%1\nc x%1\nd x%1\n")
    Path("pred").write_text("\ufeffa Y%1\r\n\r\nb x%1 z%1\r\nc z%1\r\n")
    assert cli("score", "wsd", "gold", "pred").out == "P\t50.0\nR\t37.5\nF1\t42.9\n"
    Path("pred").write_text("a,x%1\n")
    assert "line 1" in cli("score", "wsd", "gold", "pred").err


def test_wic(cli):
    Path("gold").write_text('[{"id": "a", "tag": "T"}, {"id": "b", "tag": "F"}]')
    Path("pred").write_text("t\nTrue\n")
    assert cli("score", "wic", "gold", "pred").out == "accuracy\t50.0\n"


def test_wsi_joins_predictions_to_labels_by_id(cli):
    rows = zip("aaaabb", "112212", strict=True)
    lines = (f"{n},{word},{sense}\n" for n, (word, sense) in enumerate(rows))
    Path("gold.csv").write_text("context_id,word,gold_sense_id\n" + "".join(lines))
    Path("pred.tsv").write_text(
        "context_id\tpredict_sense_id\n5\t4\n4\t3\n3\t2\n2\t1\n1\t2\n0\t1\n"
    )
    lines = cli("score", "wsi", "pred.tsv", "--gold", "gold.csv").out.splitlines()
    assert [float(line.split()[-1]) for line in lines[1:]] == [-0.5, 1, 0]
    Path("pred.tsv").write_text("context_id\tpredict_sense_id\n5\t4\n")
    assert "no prediction for 5 of 6" in cli("score", "wsi", "pred.tsv", "--gold", "gold.csv").err
