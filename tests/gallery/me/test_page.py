from tests.playing import entry_of, win


def test_a_guests_solves_are_a_wall_of_ticked_cards(client, series):
    for number in (5, 9):
        win(client, entry_of(series, number))
    page = client.get("/me/")
    assert [card.entry.number for card in page.context["cards"]] == [9, 5]
    assert page.text.count('class="card solved"') == 2
