"""What an import may change."""

import pytest

from harness.client import pick
from harness.sale import OVERRIDE

HEADER = "sku,title,original_price,sale_price,stock\n"
SHEET = HEADER + "A,Kettle,20,10,10\nB,Pot,20,10,10\n"


def counts(reply):
    return pick(reply.ok(), "created", "updated", "unchanged")


def rows(number):
    return HEADER + "".join(f"S{n},Kettle,20,10,5\n" for n in range(number))


def test_a_sheet_adds_and_updates_by_sku_and_never_deletes(draft):
    draft.upload(SHEET).ok()
    assert counts(draft.upload(HEADER + "B,Pot,20,12,10\nC,Pan,20,10,3\n")) == (1, 1, 0)
    assert counts(draft.upload("sku,stock\nA,7\nC,3\n")) == (0, 1, 1)
    assert draft.products("sku", "sale_price", "available") == [("A", 1000, 7), ("B", 1200, 10), ("C", 1000, 3)]


def test_a_sku_that_the_session_has_with_spaces_around_it_is_not_taken_for_another(draft):
    for sku in ("A", "A ", " B"):
        draft.add_product(sku).created()
    sheet = HEADER + '"A ",New,20,10,10\n" B",New,20,10,10\nC,New,20,10,10\n'
    assert draft.upload(sheet).bad_cells() == [(2, "sku"), (3, "sku")]


@pytest.mark.one_back_end
def test_dry_run_without_a_value_imports_nothing(draft):
    draft.upload(SHEET, dry_run="").invalid("dry_run")
    assert draft.products("sku") == []


@pytest.mark.one_back_end
def test_one_bad_row_stops_them_all(draft):
    draft.upload(SHEET).ok()
    assert draft.upload(HEADER + "A,New,20,10,10\nC,Pan,20,10,3\nD,Lid,20,10,1.5\n").bad_cells() == [(4, "stock")]
    assert draft.products("title") == [("Kettle",), ("Pot",)]


def test_a_dry_run_previews_and_changes_nothing(shop, draft):
    log = shop.admin.list("log")
    report = draft.upload(SHEET, dry_run="true", preview="true").ok()
    assert [pick(row, "row", "action", "sale_price") for row in report["rows"]] == [
        (2, "created", 1000),
        (3, "created", 1000),
    ]
    assert (draft.products("sku"), shop.admin.list("log")) == ([], log)
    assert draft.upload(SHEET, preview="true").ok() == report


def test_the_first_sheet_again_leaves_sold_units_sold(shop, draft):
    draft.upload(SHEET).ok()
    draft.publish().ok()
    for _ in range(5):
        shop.pay(shop.buyer().buy(draft)).ok()
    assert counts(draft.upload(SHEET)) == (0, 0, 2)
    assert counts(draft.upload(SHEET.replace("Kettle", "Steel kettle"), **OVERRIDE)) == (0, 1, 1)
    assert draft.upload(HEADER + "A,Kettle,20,10,15\n", **OVERRIDE).bad_cells() == [(2, "stock")]
    assert draft.products("available", "sold") == [(5, 5), (10, 0)]


def test_the_lock_holds_until_a_reason_is_given_and_logged(shop):
    sale = shop.publish_sale(opens_in=600)
    for query in ({}, {"dry_run": "true"}):
        sale.upload(SHEET, **query).refused(409, "locked")
    assert counts(sale.upload("sku,enabled\nA,no\n")) == (0, 1, 0)
    assert counts(sale.upload(SHEET, **OVERRIDE)) == (1, 1, 0)
    assert pick(shop.admin.list("log")[0], "action", "override_reason") == ("product.import", *OVERRIDE.values())


@pytest.mark.one_back_end
def test_the_price_guard_names_every_wrong_price_of_a_published_session(shop):
    sale = shop.publish_sale(opens_in=7200)
    sheet = HEADER + "A,Kettle,1699,299,10\nB,Pot,20,10,10\nC,Pan,20,0,10\nD,Lid,20,21,10\n"
    assert [each["sku"] for each in sale.upload(sheet).refused(409, "price_guard")["products"]] == ["A", "C", "D"]
    assert sale.products("sale_price") == [(1000,)]
    assert counts(sale.upload(sheet, **OVERRIDE)) == (3, 1, 0)


@pytest.mark.one_back_end
def test_a_wrong_price_is_shown_behind_the_lock_and_in_the_preview_of_a_draft(shop, draft):
    sheet = HEADER + "A,Kettle,1699,299,10\nB,Pot,20,10,10\n"
    locked = shop.publish_sale(opens_in=600)
    assert [each["sku"] for each in locked.upload(sheet).refused(409, "locked")["products"]] == ["A"]
    assert ["price_warning" in row for row in draft.upload(sheet, preview="true").ok()["rows"]] == [True, False]


def test_a_sheet_and_a_session_hold_at_most_twenty_thousand_products(shop):
    sale = shop.draft_sale()
    sale.upload(rows(20_001)).refused(413, "too_large")
    sale.upload(rows(20_000)).invalid("session_id")
    assert counts(sale.upload(rows(2_000))) == (2_000, 0, 0)


@pytest.mark.one_back_end
def test_only_the_first_thousand_errors_are_listed(draft):
    reply = draft.upload(rows(1500).replace(",5\n", ",x\n"))
    assert reply.bad_cells() == [(row, "stock") for row in range(2, 1002)]
    assert "1500" in reply.json["detail"]


@pytest.mark.one_back_end
def test_an_import_needs_a_session(shop, draft):
    shop.admin.post("product/import", SHEET.encode()).invalid("session_id")
    shop.admin.delete(draft.path("session")).ok()
    draft.upload(SHEET).refused(404, "not_found")


def test_the_log_has_each_sku_with_its_old_and_new_values(shop):
    sale = shop.draft_sale({"A": 10, "B": 10})
    rows = "A,Kettle A,20,8.9,10\nB,Kettle B,20,10,10\nC,Cup,5,4,3\n"
    sale.upload("sku,title,original_price,sale_price,stock\n" + rows).ok()
    changes = shop.admin.list("log", object_id=sale.id)[0]["changes"]
    assert [changes[count] for count in ("created", "updated", "unchanged")] == [1, 1, 1]
    updated, created = changes["products"]
    assert updated == {"id": sale.product_ids["A"], "sku": "A", "changes": {"sale_price": {"from": 1000, "to": 890}}}
    assert (created["sku"], created["changes"]["sale_price"]) == ("C", {"from": None, "to": 400})


def test_a_large_import_is_logged_whole_in_several_entries(shop):
    sale = shop.draft_sale({})
    sale.upload("sku,title,original_price,sale_price,stock\n" + "".join(f"{n},Cup,5,4,3\n" for n in range(5000))).ok()
    entries = [entry["changes"] for entry in shop.admin.list("log") if entry["action"] == "product.import"]
    assert len(entries) > 1
    assert [int(product["sku"]) for entry in reversed(entries) for product in entry["products"]] == list(range(5000))
