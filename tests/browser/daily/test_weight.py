from tests.bench.page_weight import AIM_BYTES, weigh


def test_a_first_visit_is_light(browser, live):
    weights = weigh(browser, live.url)
    assert weights.keys() >= {"/", "/sw.js", "/manifest.webmanifest", "/api/v1/games"}
    assert weights.total() <= AIM_BYTES, weights.most_common()
