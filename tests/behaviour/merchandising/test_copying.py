import pytest

from harness.client import ids, pick


def berlin_sale(shop, start, end, **activity):
    activity_id = shop.create_activity(time_zone="Europe/Berlin", **activity)
    return shop.draft_sale(activity_id=activity_id, starts_at=f"{start}:00+01:00", ends_at=f"{end}:00+01:00")


def windows(reply):
    return [(session["starts_at"][:16], session["ends_at"][:16]) for session in reply.created()["items"]]


@pytest.mark.one_back_end
def test_a_copy_keeps_its_local_time_across_a_clock_change(shop):
    sale = berlin_sale(shop, "2027-03-20T10:00", "2027-03-20T11:00")
    assert windows(sale.copy("2027-03-27", "2027-03-28", "2027-10-31")) == [
        ("2027-03-27T09:00", "2027-03-27T10:00"),
        ("2027-03-28T08:00", "2027-03-28T09:00"),
        ("2027-10-31T09:00", "2027-10-31T10:00"),
    ]


def test_a_machine_that_lacks_the_time_zone_goes_on_selling_and_says_what_it_cannot_do(embedded_shop, tmp_path):
    shop = embedded_shop
    sale = shop.publish_sale(activity_id=shop.create_activity(time_zone="Europe/Berlin"))
    shop.deployment.set_variables(TZDIR=str(tmp_path))
    shop.deployment.crash_and_restart()
    shop.buyer().buy(sale)
    sale.copy("2030-06-18").invalid("time_zone")
    sale.export().invalid("time_zone")
    sale.pause("activity")


def test_the_key_of_a_copy_lasts_as_long_as_any_of_its_drafts(shop):
    sale, dates = shop.draft_sale(), ("2099-06-18", "2099-06-19", "2099-06-20")
    made = ids(sale.copy(*dates, key="k").created()["items"])
    for count, session_id in enumerate(made):
        assert ids(sale.copy(*dates, key="k").created()["items"]) == made[count:]
        shop.admin.delete(f"session/{session_id}").ok()
    assert len(set(ids(sale.copy(*dates, key="k").created()["items"])) - set(made)) == 3


@pytest.mark.one_back_end
def test_a_copy_may_cross_midnight_and_goes_by_the_local_date(shop):
    night = berlin_sale(shop, "2027-03-20T23:00", "2027-03-21T01:00")
    assert windows(night.copy("2027-03-27", "2027-03-28")) == [
        ("2027-03-27T22:00", "2027-03-28T00:00"),
        ("2027-03-28T21:00", "2027-03-28T23:00"),
    ]
    early = berlin_sale(shop, "2027-03-20T00:30", "2027-03-20T01:00")
    assert windows(early.copy("2027-03-22")) == [("2027-03-21T23:30", "2027-03-22T00:00")]


@pytest.mark.one_back_end
def test_a_time_that_the_clocks_skip_or_repeat_is_named_and_nothing_is_copied(shop):
    starting = berlin_sale(shop, "2027-03-20T02:30", "2027-03-20T05:00")
    ending = berlin_sale(shop, "2027-03-20T01:00", "2027-03-20T02:30")
    for sale in (starting, ending):
        for date, trouble in (("2027-03-28", "gap"), ("2027-10-31", "twice")):
            detail = sale.copy("2027-03-27", date).refused(400, "invalid_request")["detail"]
            assert all(word in detail for word in (date, "02:30", "Europe/Berlin", trouble)), detail
    assert ids(shop.admin.list("session")) == [starting.id, ending.id]


@pytest.mark.one_back_end
def test_dates_must_be_real_distinct_and_within_the_activity(shop):
    sale = berlin_sale(shop, "2027-03-20T10:00", "2027-03-20T11:00", ends_at="2027-04-01T00:00:00Z")
    for dates in ([], ["2027-02-30"], ["27/03/2027"], ["2027-03-27"] * 2, ["2027-03-27", "2027-04-02"]):
        sale.copy(*dates).invalid("dates")
    assert ids(shop.admin.list("session")) == [sale.id]


def test_a_copy_of_a_settled_session_is_a_draft_with_the_whole_stock_and_is_made_once(shop, alice):
    sale = shop.publish_sale(10, lasts=120)
    shop.pay(alice.buy(sale)).ok()
    sale.cancel().ok()
    shop.admin.post(f"session/{sale.id}/settle").ok()
    (copy,) = sale.copy("2099-06-18", key="once").created()["items"]
    assert pick(copy, "status", "settled", "entry") == ("draft", False, "direct")
    (product,) = shop.admin.list("product", session_id=copy["id"])
    assert pick(product, "sku", "sale_price", "available", "sold") == ("A", 1000, 10, 0)
    assert sale.copy("2099-06-18", key="once").created()["items"] == [copy]
    shop.visitor.get("seckill/products", session_id=copy["id"]).refused(404, "not_found")


@pytest.mark.one_back_end
def test_a_copy_of_a_paused_session_is_not_paused_but_its_products_stay_as_they_are(shop):
    sale = shop.publish_sale(lasts=120)
    sale.pause("session")
    sale.pause("product")
    (copy,) = sale.copy("2099-06-18").created()["items"]
    (product,) = shop.admin.list("product", session_id=copy["id"])
    assert (copy["enabled"], product["enabled"]) == (True, False)
