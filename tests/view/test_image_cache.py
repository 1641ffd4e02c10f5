from types import SimpleNamespace

from ofrenda.graphics.image_cache import ImageCache

MEGABYTE = 2**20


def cached_squares(limit):
    cache, drawn = ImageCache(limit), []

    @cache
    def square(name, side=512):
        drawn.append(name)
        return SimpleNamespace(width=side, height=side)

    return cache, square, drawn


def test_the_images_used_longest_ago_make_room():
    cache, square, drawn = cached_squares(2.5 * MEGABYTE)
    for name in "abacab":
        square(name)
    assert drawn == ["a", "b", "c", "b"]
    assert 2 * MEGABYTE < cache.size <= 2.5 * MEGABYTE


def test_an_image_over_the_limit_is_kept_alone():
    _, square, drawn = cached_squares(MEGABYTE)
    square("small", 8)
    assert square("large", side=2048) is square("large", side=2048)
    assert square("large", side=16).width == 16
    square("small", 8)
    assert drawn == ["small", "large", "large", "small"]
