"""What a sheet's cells mean."""

HEADER = "sku,title,original_price,sale_price,stock\n"


def priced(*prices):
    return HEADER + "".join(f'S{n},Kettle,9999,"{price}",5\n' for n, price in enumerate(prices))


def draft_in(shop, currency):
    return shop.draft_sale({}, activity_id=shop.create_activity(currency=currency))


def test_prices_are_exact_however_they_are_written(draft):
    prices = {"19.90": 1990, "9.8": 980, "0.29": 29, "19,90": 1990, "¥19.90": 1990, "￥ 19.9": 1990, "19.9元": 1990}
    prices |= {"1,299.00": 129900, "1.299,00": 129900, "1 299": 129900, "１９．９０": 1990, "CNY 5": 500, "1.15": 115}
    draft.upload(priced(*prices)).ok()
    assert draft.products("sale_price") == [(price,) for price in prices.values()]


def test_every_price_up_to_ten_keeps_its_last_cent(draft):
    draft.upload(priced(*(f"{cents // 100}.{cents % 100:02}" for cents in range(1000)))).ok()
    assert draft.products("sale_price") == [(cents,) for cents in range(1000)]


def test_a_count_may_name_its_unit_but_no_multiple_of_it(draft):
    assert draft.upload(HEADER + "A,Kettle,20,10,5箱\nB,Kettle,20,10,5万\n").bad_cells() == [(2, "stock"), (3, "stock")]
    draft.upload(HEADER + "A,Kettle,20,10,5件\nB,Kettle,20,10,6 pcs\n").ok()
    assert draft.products("stock") == [(5,), (6,)]


def test_a_rate_is_rounded_half_up(draft):
    rows = "".join(f"S{n},Kettle,25.45,{rate},5\n" for n, rate in enumerate(["0.9", "90%", "9折", "90折"]))
    draft.upload("sku,title,original_price,price_rate,stock\n" + rows).ok()
    assert draft.products("sale_price", "price_rate") == [(2291, 0.9)] * 4


def test_a_price_that_is_inexact_ambiguous_or_foreign_is_refused_by_row(draft):
    prices = ["19.999", "0.001", "1,299", "1.299", "12,34,5", "-5", "1e3", "free", "", "$5", "9" * 30, "9" * 12]
    assert draft.upload(priced("1", *prices)).bad_cells() == [(row + 3, "sale_price") for row in range(len(prices))]
    assert draft.products("sku") == []


def test_the_currency_decides_the_decimals(shop):
    yen, dinars = draft_in(shop, "JPY"), draft_in(shop, "KWD")
    assert yen.upload(priced("19.90", "1,990")).bad_cells() == [(2, "sale_price"), (3, "sale_price")]
    yen.upload(priced("1990", "¥1990")).ok()
    dinars.upload(priced("1.299")).ok()
    assert (yen.products("sale_price"), dinars.products("sale_price")) == ([(1990,)] * 2, [(1299,)])
    assert [sale.read("activity")["currency_digits"] for sale in (yen, dinars)] == [0, 3]


def test_a_header_note_on_numbers_is_refused_unless_it_is_known_to_be_harmless(draft):
    def upload(column, header):
        price = "price_rate" if column == "price_rate" else "sale_price"
        return draft.upload(priced("1").replace("sale_price", price).replace(column, header))

    prices = ["秒杀价（分）", "秒杀价（单位：分）", "秒杀价(万元)", "秒杀价（含税）分", "秒杀价（美元）"]
    prices += [f"Sale price ({note})" for note in ("cents", "USD", "usd", "CHF", "€", "CNY) (x100")]
    refused = {"sale_price": prices, "price_rate": ["price_rate (% off)", "折扣（减免）"], "stock": ["stock(万)"]}
    for column, headers in refused.items():
        for header in headers:
            assert upload(column, header).bad_cells() == [(1, header)]
    for header in ("秒杀价（元）", "秒杀价（单位：元/件）", "Sale price (cny)*", "Sale price (with tax)"):
        upload("sale_price", header).ok()
    upload("stock", "库存（件，必填）").ok()
    upload("title", "Title (as shown to buyers)").ok()


def test_an_unquoted_comma_never_moves_a_number_into_the_next_column(draft):
    sheet = HEADER.replace("\n", ",limit\n") + "A,Kettle,1,299,999,5,\nB,Pot,20,10,5,\nC,Pan,1,299,999,5,2\n"
    assert draft.upload(sheet).bad_cells() == [(2, None), (4, None)]


def test_an_unquoted_comma_is_not_guessed_when_every_row_has_one(draft):
    for more, row in ((",limit", "1,299,999,50,"), (",limit", "29,19,90,50,"), (",limit,图片", "¥1,299.00,999,50,,")):
        assert draft.upload(HEADER.replace("\n", f"{more}\nA,a,{row}\n")).bad_cells() == [(2, None)]


def test_an_ambiguous_number_is_shown_both_ways(draft):
    errors = draft.upload(priced("19.900", "19.999")).refused(422, "invalid_rows")["errors"]
    assert [error["detail"].split("write ")[1] for error in errors] == [
        "19900 or 19.90.",
        "19999, or at most 2 decimals.",
    ]


def test_a_number_in_scientific_notation_is_refused_as_such(draft):
    reply = draft.upload(priced("1.30E+03"))
    assert reply.bad_cells() == [(2, "sale_price")]
    assert "scientific" in reply.json["errors"][0]["detail"]


def test_a_wrapped_title_becomes_one_line(draft):
    draft.upload(HEADER + 'A,"Steel\r\nkettle,\t2\u00a0litres",20,10,5\n').ok()
    assert draft.products("title") == [("Steel kettle, 2 litres",)]


def test_skus_are_exact_text(draft):
    draft.upload(HEADER + "".join(f"{sku},Kettle,20,10,5\n" for sku in ("0017", "17", "90.750", '="007"', "1E5"))).ok()
    assert draft.products("sku") == [("0017",), ("17",), ("90.750",), ("007",), ("1E5",)]


def test_a_sku_that_a_spreadsheet_rounded_is_refused_as_damaged(draft):
    reply = draft.upload(HEADER + '6.90123E+12,Kettle,20,10,5\n"6,90123E+12",Pot,20,10,5\n7e+12,Pan,20,10,5\n')
    assert reply.bad_cells() == [(2, "sku"), (3, "sku"), (4, "sku")]
    assert all("damaged" in error["detail"] for error in reply.json["errors"])


def test_a_sku_given_twice_names_both_rows(draft):
    reply = draft.upload(HEADER + "A,Kettle,20,10,5\nB,Pot,20,10,5\n A ,Pan,20,10,5\n")
    assert reply.bad_cells() == [(2, "sku"), (4, "sku")]


def test_no_limit_must_be_said_in_words(draft):
    sheet = HEADER.replace("\n", ",限购\n") + "A,Kettle,20,10,5,不限\nB,Pot,20,10,5,\nC,Pan,20,10,5,{}\n"
    assert draft.upload(sheet.format(0)).bad_cells() == [(4, "限购")]
    draft.upload(sheet.format(3)).ok()
    assert draft.products("limit_per_buyer") == [(None,), (1,), (3,)]
