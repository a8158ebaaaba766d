from puzzlehall.blanks.examples import masked


def test_prose_hides_a_name_however_it_is_written():
    prose = "A Pie chart, two pie-charts, bit length, sorting, and a resort"
    assert masked(prose, ["PieChart", "bit_length", "sort"]) == "A ▢, two ▢, ▢, ▢, and a resort"


def test_an_accented_letter_does_not_end_a_word():
    assert masked("N da un número o fracción, 用N", ["N"]) == "▢ da un número o fracción, 用▢"
