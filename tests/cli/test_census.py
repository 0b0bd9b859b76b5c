def test_json_counts_add_up(trente):
    found = trente("census", "--shoes", 1000, "--seed", 1, "--house", "italy", "--json").json
    counts = found["counts"]
    assert (found["house"], found["shoes"]) == ("italy", 1000)
    assert found["coups"] == sum(counts[name] for name in ("rouge", "noir", "apres", "refait"))
    assert counts["rouge"] + counts["noir"] == counts["couleur"] + counts["inverse"]


def test_the_report_sets_whole_shoes_beside_the_first_coup(trente):
    out = trente("census", "--shoes", 1000, "--seed", 1).out
    assert "1,000 shoes at textbook, seed 1" in out
    assert "2.189137%" in out
    assert "Difference" in out


def test_bad_input(trente):
    assert trente("census", "--shoes", 0).refused("shoes")
    assert trente("census", "--shoes", 1, "--workers", -2).refused("workers")
