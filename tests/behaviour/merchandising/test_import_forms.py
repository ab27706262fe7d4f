"""The same sheet, as different people and programs save it."""

HEADER = "sku,title,original_price,sale_price,stock,limit_per_buyer\n"
ROWS = "0017,恒温水壶,29.90,19.90,100,2\nB-2,Pot,1299,999,5,1\n"
CLEAN = HEADER + ROWS
FIELDS = HEADER.strip().split(",")
PRODUCTS = [("0017", "恒温水壶", 2990, 1990, 100, 2), ("B-2", "Pot", 129900, 99900, 5, 1)]
CHINESE = "商品编码,商品名称,原价,秒杀价,库存,限购\n" + ROWS

FORMS = {
    "clean": (CLEAN, None),
    "byte order mark": ("\ufeff" + CLEAN, None),
    "CRLF": (CLEAN.replace("\n", "\r\n"), None),
    "CR": (CLEAN.replace("\n", "\r"), None),
    "no last line end": (CLEAN.strip(), None),
    "Chinese headers": (CHINESE, None),
    "GB18030": (CHINESE, "gb18030"),
    "UTF-16 with tabs": (CHINESE.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
    "UTF-16LE": ("\ufeff" + CLEAN, "utf-16le"),
    "semicolons": (CLEAN.replace(",", ";").replace(".", ","), None),
    "currency sign": (CLEAN.replace("19.90", "¥19.90"), None),
    "title rows": ("Double Eleven; sku list,,,,,\n\n" + CLEAN, None),
    "blank rows": (CLEAN.replace("\n", "\n\n,,,,,\n"), None),
    "headers as typed": (" SKU ,Title*,Original Price (CNY),SALE-PRICE,Stock,Limit per buyer\n" + ROWS, None),
    "other order": ("".join(",".join(row.split(",")[::-1]) + "\n" for row in CLEAN.splitlines()), None),
    "padded cells": (CLEAN.replace(",", "\u00a0 , \u3000"), None),
    "trailing separators": (HEADER + ROWS.replace("\n", ",\n"), None),
    "repeated header": (HEADER + ROWS.replace("\nB", "\n" + HEADER + "B"), None),
}


def test_each_form_gives_the_clean_files_result(shop):
    for name, (sheet, charset) in FORMS.items():
        sale = shop.draft_sale({})
        assert sale.upload(sheet, charset).json == {"created": 2, "updated": 0, "unchanged": 0}, name
        assert sale.products(*FIELDS) == PRODUCTS, name


def test_rows_are_numbered_as_a_spreadsheet_shows_them(draft):
    sheet = "Title\n\n" + HEADER.replace("\n", ",note\n") + 'A,Kettle,20,10,5,1,"two\nlines"\n\nB,,20,10,many,1,\n'
    for line_end in ("\n", "\r\n", "\r"):
        assert draft.upload(sheet.replace("\n", line_end)).bad_cells() == [(6, "title"), (6, "stock")]


def test_bytes_in_another_charset_than_the_one_named_are_refused(draft):
    for charset in ("gb18030", "utf-16", "utf-16le"):
        draft.upload(CHINESE.encode(charset)).invalid("body")
    draft.upload(CLEAN.encode(), "no-such-charset").invalid("Content-Type")


def test_a_sheet_without_a_shape_says_what_is_wrong(draft):
    assert draft.upload("").bad_cells() == draft.upload(ROWS).bad_cells() == [(1, "sku")]
    assert draft.upload(HEADER).bad_cells() == [(2, None)]
    assert draft.upload(CLEAN + 'C,"Pan,20,10,5,1\n').bad_cells() == [(4, None)]
    assert draft.upload("sku,stock,库存\nA,1,2\n").bad_cells() == [(1, "库存")]
    assert draft.upload("sku,title,sale_price,stock\nA,Pan,1,2\nB,Pot,1,2\n").bad_cells() == [(1, "original_price")]


def test_unknown_columns_are_reported(draft):
    assert draft.upload(CLEAN.replace("limit_per_buyer", "max each")).ok()["ignored_columns"] == ["max each"]


def test_a_missing_column_names_the_headers_that_were_ignored(draft):
    for header in ("sku", "original_price", "sale_price"):
        (error,) = draft.upload(CLEAN.replace(header, "Cost")).refused(422, "invalid_rows")["errors"]
        assert "Cost" in error["detail"]


def test_a_workbook_or_unnamed_utf16_is_told_what_to_do(draft):
    for body, advice in ((b"PK\3\4\x14\0", "console"), (CLEAN.encode("utf-16"), "charset=utf-16")):
        assert advice in draft.upload(body).refused(400, "invalid_request")["detail"]


def test_a_stray_quotation_mark_never_merges_rows(draft):
    for separator in "\t,":
        for title in ('"Best" kettle', '"Best kettle'):
            sheet = HEADER + f'A,{title},100,50,2,1\nB,TV 55",3000,2500,9,1\n'
            assert draft.upload(sheet.replace(",", separator)).bad_cells() == [(2, None)]
    assert draft.upload(HEADER + 'A,"Best" kettle,100,"50.00",2,1\n').bad_cells() == [(2, None)]


def test_quotation_marks_and_wrapped_notes_that_are_in_order_are_kept(draft):
    rows = 'A,"""Best"" kettle",100,50,2,1,"Red, big\n1, 2, or 3 litres, steel, glass"\nB,TV 55" or 65",30,25,9,1,\n'
    draft.upload(HEADER.replace("\n", ",note\n") + rows).ok()
    assert draft.products("title") == [('"Best" kettle',), ('TV 55" or 65"',)]
